import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game
from tests.pictures import picture_bytes

pytestmark = pytest.mark.slow

RULES = "# Setup\n\nDeal 5 cards.\n\n# Scoring\n\nCoins score 1.\n"
PASTE = """(box, html) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  clipboardData.setData("text/plain", "Turn\\nDraw");
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def box(page):
    return page.get_by_label("Rules, in Markdown")


def status(page):
    return page.locator("#save-status")


def write(page, text):
    box(page).fill(text)
    expect(status(page)).to_have_text("Saved")


@pytest.fixture
def page(designer):
    page = designer("desktop")
    page.goto(create_game(page, "Tides") + "rules/")
    page.get_by_role("button", name="Write the rules").click()
    write(page, RULES)
    return page


def test_two_tabs_merge_what_they_can_and_ask_about_the_rest(page):
    other = page.context.new_page()
    other.goto(page.url)
    write(page, RULES.replace("5", "6"))
    write(other, RULES.replace("1", "2"))
    expect(box(other)).to_have_value(RULES.replace("5", "6").replace("1", "2"))

    box(page).fill(RULES.replace("5", "6").replace("1", "3"))
    expect(status(page)).to_contain_text("Not saved")
    page.get_by_role("button", name="Keep both").click()
    expect(status(page)).to_have_text("Saved")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("heading", name="Rules", exact=True).wait_for()
    expect(page.locator(".rulebook p")).to_have_text(
        ["Deal 6 cards.", "Coins score 2.", "Coins score 3."]
    )


def test_text_typed_without_a_connection_survives_closing_the_tab(page):
    context, address = page.context, page.url
    context.set_offline(True)
    box(page).fill(RULES + "\nTies share.")
    expect(status(page)).to_contain_text("Not saved. No connection")
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    page.get_by_role("button", name="Restore them").click()
    expect(page.locator("#preview")).to_contain_text("Ties share.")


def test_pasted_structure_tables_and_pictures_reach_the_preview(page):
    preview = page.locator("#preview")
    box(page).evaluate(PASTE, "<h2>Turn</h2><ol><li>Draw</li></ol>")
    expect(preview.get_by_role("listitem")).to_have_text("Draw")
    page.get_by_role("button", name="Table", exact=True).click()
    expect(preview.get_by_role("table")).to_be_visible()
    picture = {"name": "board.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.locator("#picture-file").set_input_files(picture)
    preview.get_by_alt_text("board").scroll_into_view_if_needed()
    expect(preview.get_by_alt_text("board")).to_have_js_property("naturalWidth", 40)
