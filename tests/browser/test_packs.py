"""A tester pack is opened from disk with no network, and its reply is imported."""

import textwrap

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from designlab.formats.replies import read_replies
from tests.browser.steps import follow, overflows, press
from tests.printed import page_texts

pytestmark = pytest.mark.slow

WORDS = 'The *last* round was "tense" 🦊\n</textarea>'


@pytest.fixture
def made(designer, tmp_path):
    """The designer's page, their game's path, and the pack's address on disk."""
    page = designer("desktop")
    page.goto("/games/red-handed/")
    page.get_by_role("button", name="Copy").first.click()
    page.wait_for_url("**/games/red-handed-*/")
    game = page.evaluate("location.pathname")
    page.goto(f"{game}versions/3.3/")
    follow(page, "Send to remote testers")
    page.get_by_label("Form").select_option("Quick pulse")
    press(page, "Make the pack")
    path = saved(page, page.get_by_role("link", name="Download"), tmp_path)
    return page, game, path.as_uri()


def saved(page, control, folder):
    with page.expect_download() as coming:
        control.click()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def tab(page, name):
    link = page.get_by_label("This pack").get_by_role("link", name=name)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def log_play(page, **scores):
    tab(page, "Log")
    page.get_by_label("How many played?").fill(str(len(scores)))
    if not page.get_by_label("Player 1: name").is_visible():
        page.get_by_text("Names, scores and who won").click()
    for number, (name, score) in enumerate(scores.items(), 1):
        page.get_by_label(f"Player {number}: name").fill(name)
        page.get_by_label(f"Player {number}: score").fill(str(score))
    press(page, "Done: now everyone answers")


def fun_box(page):
    return page.get_by_role("textbox", name="How much fun")


def import_reply(page, address, outcome, **given):
    page.goto(address)
    if "file" in given:
        page.locator("input[type=file]").set_input_files(given["file"])
    else:
        page.get_by_label("Or paste").fill(given["text"])
    press(page, "Preview")
    expect(page.locator("#preview .lead")).to_contain_text(outcome)


def test_a_pack_makes_the_round_trip(made, device, tmp_path):
    designer, game, pack = made
    phone, asked = device(offline=True), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(pack)
    cards = saved(phone, phone.get_by_role("link", name="Cards to cut out"), tmp_path)
    for view in ("Start", "Rules", "Cards", "Log", "Answer", "Send"):
        tab(phone, view)
        assert not overflows(phone), view
    assert phone.locator("#cards .face-title").first.text_content() in page_texts(cards)[0]

    log_play(phone, Ana=12, Ben=9)
    phone.get_by_label("Which player were you?").select_option("Ben")
    phone.locator("[name=pick_fun][value='4']").check()
    fun_box(phone).fill(WORDS)
    context = phone.context
    phone.close()
    phone = context.new_page()
    phone.goto(f"{pack}#answer")
    expect(fun_box(phone)).to_have_value(WORDS)
    expect(phone.locator("#which-seat option:checked")).to_have_text("Ben")
    press(phone, "Done")
    press(phone, "Add a player’s answers")
    expect(fun_box(phone)).to_be_empty()
    phone.get_by_label("Your name, if you like").fill("Ana")
    fun_box(phone).fill("Too swingy")
    press(phone, "Done")
    expect(phone.locator("#entries li")).to_have_count(3)
    assert Axe().run(phone).response["violations"] == []
    first = saved(phone, phone.get_by_role("button", name="Save the reply file"), tmp_path)

    import_reply(designer, f"{game}playtests/import/", "1 play and 2 responses new", file=first)
    press(designer, "Import 1 play and 2 responses")
    bens = designer.locator(".response", has_text="The *last* round")
    for words in ("Ben", "Version 3.3", "lost, scored 9", WORDS):
        expect(bens).to_contain_text(words)

    phone.get_by_role("button", name="Change Play 1").click()
    phone.get_by_label("Player 2: score").fill("19")
    tab(phone, "Send")
    expect(phone.locator("#entries")).to_contain_text("Ana 12, Ben 19")
    log_play(phone, Ana=3, Ben=5, Cy=8)
    expect(fun_box(phone)).to_be_visible()
    tab(phone, "Send")
    press(phone, "Copy it as text")
    expect(phone.locator("#reply-status")).to_contain_text("Copied")
    wrapped = textwrap.fill(phone.locator("#reply-text").input_value(), 31, subsequent_indent="> ")
    chat = f"Ben: “{wrapped}”\nAna: and the old one\n{first.read_text('utf-8')}\nBye!"

    outcome = "1 play new, 1 corrected, 2 imported before"
    import_reply(designer, f"{game}feedback/import/", outcome, text=chat)
    press(designer, "Import 1 play")
    expect(bens).to_contain_text("won, scored 19")
    import_reply(designer, f"{game}feedback/import/", "nothing new, 4 imported before", text=chat)
    assert [url for url in asked if not url.startswith((pack, "data:", "blob:"))] == []


def test_a_pack_can_be_read_with_no_script_and_used_with_no_storage(made, device):
    pack = made[2]
    preview = device(java_script_enabled=False, offline=True)
    preview.goto(pack)
    for part in ("#rules .rulebook", "#cards .card-face", "#questions"):
        expect(preview.locator(part).first).to_be_visible()
    expect(preview.get_by_text("open it in a browser").first).to_be_in_viewport()
    expect(preview.get_by_role("textbox")).to_have_count(0)

    phone = device()
    phone.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 1; } })")
    phone.goto(f"{pack}#answer")
    expect(phone.get_by_role("alert")).to_contain_text("will not keep what you type")
    fun_box(phone).fill("Kept in memory")
    tab(phone, "Send")
    press(phone, "Remove Anonymous")
    press(phone, "Undo")
    (reply,), _ = read_replies(phone.locator("#reply-text").input_value().encode())
    assert reply.responses[0].answers["fun"].words == "Kept in memory"


def test_answers_stay_with_their_author_when_the_names_are_put_in_another_order(made, device):
    phone = device(offline=True)
    phone.goto(made[2])
    log_play(phone, Ana=12, Ben=9)
    phone.get_by_label("Which player were you?").select_option("Ben")
    fun_box(phone).fill("Close")
    press(phone, "Done")
    phone.get_by_role("button", name="Change Play 1").click()
    phone.get_by_label("Player 1: name").fill("Ben")
    phone.get_by_label("Player 2: name").fill("Ana")
    tab(phone, "Send")
    expect(phone.get_by_role("button", name="Change Ben")).to_be_visible()
    (reply,), _ = read_replies(phone.locator("#reply-text").input_value().encode())
    assert reply.responses[0].seat == 1
