import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, overflows

pytestmark = pytest.mark.slow

DECK = "Name\tNumber\tText\nFog\t3\tHide one card.\nSun\t2\tDraw two.\nRain\t1\tSkip a turn."
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def preview(page, game, text):
    page.goto(game + "cards/")
    page.get_by_role("button", name="Import cards").click()
    page.get_by_label("Or paste").fill(text)
    page.get_by_role("button", name="Preview").click()


def save(page):
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.get_by_text("Imported from")).to_be_visible()


def cells(page):
    return page.locator(".card-grid tbody :is(th, td):not(.tick)")


def test_an_import_is_corrected_then_merged_with_an_edit_on_a_phone(designer):
    page = designer()
    game = create_game(page, "Weather")
    preview(page, game, DECK)
    expect(page.get_by_text("Which column says how many copies")).to_be_visible()
    page.get_by_role("button", name="None: one of each").click()
    expect(page.get_by_text("3 cards, 3 copies")).to_be_visible()
    page.get_by_label("Role of Number").select_option("Quantity")
    expect(page.get_by_text("3 cards, 6 copies")).to_be_visible()
    page.get_by_label("List name").fill("Sky")
    assert not overflows(page)
    save(page)
    expect(page.locator(".card-totals")).to_contain_text("Sky")
    cells(page).nth(1).tap()
    cells(page).nth(1).tap()
    page.get_by_role("textbox", name="Quantity").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator("#copies")).to_have_text("8 copies")
    assert not overflows(page)

    preview(page, game, DECK.replace("3", "4").replace("Sun", "Star"))
    expect(page.get_by_label("Sun is now Star")).to_be_checked()
    page.get_by_label("In the file: 4").check()
    expect(page.get_by_text("To copy back")).to_be_hidden()
    save(page)
    expect(page.locator("#copies")).to_have_text("7 copies")


def test_the_grid_works_by_keyboard_and_never_overwrites_another_tab(designer):
    page = designer("desktop")
    preview(page, create_game(page, "Grid"), DECK)
    page.get_by_role("button", name="Number (3, 2, 1").click()
    expect(page.get_by_text("Which column says how many copies")).to_be_hidden()
    save(page)
    other = page.context.new_page()
    other.goto(page.url)
    cells(page).first.click()
    page.keyboard.press("ArrowRight")
    page.keyboard.type("12\n")
    page.evaluate(PASTE, '7\t"Two\nlines"\r\n8\t"Hi!"\r\n')
    expect(page.locator("#copies")).to_have_text("27 copies")
    assert cells(page).all_text_contents()[4:] == ["7", "Two\nlines", "Rain", "8", '"Hi!"']
    page.keyboard.press("Control+z")
    expect(page.locator("#copies")).to_have_text("15 copies")

    cells(other).nth(1).click()
    other.keyboard.type("4\n")
    expect(other.locator("#unsaved")).to_contain_text("yours is “4”, theirs is “12”")
    other.get_by_role("button", name="Use mine").click()
    expect(other.locator("#copies")).to_have_text("7 copies")

    other.reload()
    other.get_by_label("Filter").fill("Quantity < 3")
    expect(cells(other)).to_have_count(6)
    cells(other).first.click()
    other.keyboard.press("Space")
    other.get_by_role("button", name="Remove").click()
    expect(other.locator("#copies")).to_have_text("5 copies")
    other.get_by_role("button", name="Undo", exact=True).click()
    expect(other.locator("#copies")).to_have_text("7 copies")
