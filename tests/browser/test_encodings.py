import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, overflows, press
from tests.browser.test_cards import preview, save

pytestmark = pytest.mark.slow


def test_another_encoding_is_chosen_in_the_preview(designer):
    page = designer()
    preview(page, create_game(page, "Accents"), "Name\tQty\nFog\t1")
    page.get_by_role("link", name="Start again").click()
    data = "Größe,Qty\nSeñor,2\n".encode("mac-roman")
    page.get_by_label("A spreadsheet").set_input_files(
        {"name": "deck.csv", "mimeType": "text/csv", "buffer": data}
    )
    press(page, "Preview")
    page.get_by_label("Encoding").select_option("mac-roman")
    expect(page.get_by_text("read as Western European (Mac)")).to_be_visible()
    assert not overflows(page)
    save(page)
    expect(page.locator(".card-grid")).to_contain_text("Señor")
