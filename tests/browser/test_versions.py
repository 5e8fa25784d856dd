import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, overflows, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


def write_draft(page, game, rules, after=None):
    if after:
        page.goto(f"{game}versions/{after}/")
        press(page, "Start the next draft")
        follow(page, "Edit the rules")
    else:
        page.goto(f"{game}rules/")
        press(page, "Write the rules")
    page.get_by_label("Rules, in Markdown").fill(rules)
    expect(page.locator("#save-status")).to_have_text("Saved")
    page.goto(f"{game}versions/draft/publish/")


def publish(page, label):
    page.get_by_label("Label").fill(label)
    press(page, "Publish")
    page.get_by_role("heading", name=f"Version {label}").wait_for()


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def test_two_tabs_publish_a_branch_and_the_main_line_moves_with_a_tap(designer):
    page = designer()
    game = create_game(page, "Tides")
    write_draft(page, game, "# Turn\n\nDraw 1.")
    publish(page, "1.0")
    write_draft(page, game, "# Turn\n\nDraw 2.", after="1.0")
    publish(page, "2.0")
    write_draft(page, game, "\n\n".join(f"Rule {n}." for n in range(450)), after="1.0")
    other = second_tab(page)
    other.get_by_label("What changed, and why?").fill("For one player.")
    follow(other, "Next")
    expect(other.get_by_text("Page 2 of 3").first).to_be_visible()
    publish(page, "solo")
    press(other, "Publish")
    expect(other.get_by_text("already been published, as solo")).to_be_visible()
    expect(other.get_by_text("For one player.")).to_be_visible()
    expect(other.get_by_text("The latest version is 2.0")).to_be_visible()
    page.goto(f"{game}versions/")
    press(page, "Make solo the latest")
    expect(page.locator(".timeline li", has=page.locator(".badge.accent"))).to_contain_text("solo")


def test_two_tabs_keep_each_others_details_and_parameters(designer):
    page = designer()
    game = create_game(page, "Tides")
    page.goto(f"{game}details/")
    other = second_tab(page)
    for tab, label, text in [(page, "Pitch", "Crabs race."), (other, "Next step", "Print it")]:
        tab.get_by_label(label).fill(text)
        press(tab, "Save")
        tab.get_by_role("heading", name="Where you left off").wait_for()
    expect(other.get_by_text("Crabs race.")).to_be_visible()

    page.goto(f"{game}versions/")
    press(page, "Start the first draft")
    follow(page, "Set parameters")
    page.get_by_role("heading", name="Parameters", level=1).wait_for()
    other.goto(page.url)
    for tab, value in [(page, "5"), (other, "6")]:
        tab.get_by_label("Name").first.fill("hand")
        tab.get_by_label("Value").first.fill(value)
        press(tab, "Save")
        page.get_by_text("Saved to the draft.").wait_for()
    expect(other.locator("blockquote")).to_have_text(["hand = 5", "hand = 6"])


def test_an_invitation_works_once_and_then_says_what_happened(designer, device):
    page = designer()
    game = create_game(page, "Tides")
    page.goto(f"{game}sharing/")
    press(page, "Invite by link")
    link = page.get_by_label("Invitation link").input_value()
    guests = {"quick": device(), "slow": device()}
    for name, guest in guests.items():
        guest.goto(link)
        guest.get_by_label("Username").fill(name)
        guest.get_by_label("Password", exact=True).fill(PASSWORD)
        guest.get_by_label("Password again").fill(PASSWORD)
    for guest in guests.values():
        press(guest, "Create account and join")
        guests["quick"].get_by_role("heading", name="Where you left off").wait_for()
    expect(guests["slow"].get_by_text("It has been used")).to_be_visible()
    guests["quick"].goto(link)
    expect(guests["quick"].get_by_text("You are on the team of Tides")).to_be_visible()


@pytest.mark.parametrize("kind", ["phone", "desktop"])
def test_the_games_buttons_hold_their_words_in_large_text(designer, kind):
    page = designer(kind)
    create_game(page, "Tides")
    buttons = page.locator(".game-actions .button")
    for width in (320, 402, 440, page.viewport_size["width"]):
        page.set_viewport_size({"width": width, "height": 844})
        assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert buttons.evaluate_all("all => all.map(b => b.scrollWidth > b.clientWidth)") == [False] * 2
    assert not overflows(page)


def preview(page, address, name, text):
    page.goto(address)
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.locator("main .button.primary").click()


def test_the_previews_of_long_imports_turn_their_pages(designer):
    page = designer("desktop")
    game = create_game(page, "Tides")
    draft = f"{game}versions/draft/"
    write_draft(page, game, "Old rules.")
    preview(page, f"{draft}rules/import/", "r.md", "\n\n".join(f"Rule {n}." for n in range(210)))
    page.get_by_text("Next", exact=True).first.click()
    expect(page.locator("#changes")).to_contain_text("Rule 209.")
    press(page, "Replace the rules")
    expect(page.locator("#changes")).to_have_count(0)
    for size in (5, 210):
        cards = "Name,Cost\n" + "\n".join(f"Card {n},1" for n in range(size))
        preview(page, f"{draft}cards/import/", "cards.csv", cards)
        if size > 200:
            page.get_by_text("Next", exact=True).first.click()
            expect(page.locator("#changes")).to_contain_text("Card 209")
        press(page, "Save to the draft")
        page.get_by_text("Imported from cards.csv").wait_for()
    page.goto(draft)
    expect(page.locator(".parts")).to_contain_text("420 words")
    expect(page.locator(".parts")).to_contain_text("210 cards")
