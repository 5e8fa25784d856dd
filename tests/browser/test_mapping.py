import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, overflows, press

pytestmark = pytest.mark.slow

# Its "Count" is printed on the card, and the last row is no card.
DECK = "Name\tCount\tPrints\nFog\t7\t3\nSun\t9\t2\nIdeas\t1\t1"


def preview(page, game, text):
    page.goto(game + "cards/")
    press(page, "Import cards")
    page.get_by_label("Or paste").fill(text)
    press(page, "Preview")


def test_a_wrong_guess_is_corrected_and_stays_corrected(designer):
    page = designer()
    game = create_game(page, "Weather")
    preview(page, game, DECK)
    status = page.locator(".lead")
    expect(status).to_contain_text("3 cards, 17 copies")
    page.get_by_label("Role of Prints").select_option("Quantity")
    expect(status).to_contain_text("3 cards, 6 copies")
    expect(page.get_by_label("Role of Count")).to_have_value("column")
    page.get_by_label("Range").fill("A1:C3")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("2 cards, 5 copies")
    expect(page.locator(".cell-grid .unread").first).to_have_text("Ideas")
    assert not overflows(page)
    press(page, "Save to the draft")
    expect(page.locator("#copies")).to_have_text("5 copies")

    preview(page, game, DECK.replace("Ideas", "Rain\t4\t4\nIdeas"))
    expect(page.get_by_text("Your choices for the last file")).to_be_visible()
    expect(status).to_contain_text("3 cards, 9 copies")
