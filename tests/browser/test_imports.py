import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, overflows, press

pytestmark = pytest.mark.slow

HEAD = "Date,Players,Winner,Minutes\n"
SURVEY = "Date,Name,Was it fun?,Best bit?,Write to\n2025-03-01,Quilla,4,,q@example.org\n"
SURVEY += "2025-03-01,Bo,3,,n/a\n"


def preview(page, address, text):
    page.goto(address)
    page.get_by_label("Or paste").fill(text)
    press(page, "Preview")
    page.get_by_role("heading", name="Check the import").wait_for()
    assert not overflows(page)


def test_a_rematch_an_update_and_undo_on_a_phone(designer):
    page = designer()
    address = create_game(page, "Lantern Moths") + "playtests/import/"
    preview(page, address, HEAD + "2025-03-01,Ann/Bo,Ann,")
    press(page, "Import 1 playtest")
    page.get_by_text("Imported 1 playtest.").wait_for()

    preview(page, address, HEAD + "2025-03-01,Ann/Bo,Bo,")
    expect(page.get_by_role("row", name="Winner Ann Bo")).to_be_visible()
    press(page, "Import")
    expect(page.get_by_text("Say what to do with 1 row in doubt")).to_be_visible()
    page.get_by_label("Add as new").check()
    press(page, "Import 1 playtest")
    expect(page.get_by_role("heading", name="2 playtests")).to_be_visible()

    preview(page, address, HEAD + "2025-03-01,Ann/Bo,Ann,45\n2025-03-01,Ann/Bo,Bo,")
    press(page, "Update 1 playtest")
    expect(page.get_by_text("45 min")).to_be_visible()
    follow(page, "Undo an import")
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_text("Put 1 playtest back as before.")).to_be_visible()
    assert not overflows(page)
    follow(page, "Playtests")
    expect(page.get_by_role("heading", name="2 playtests")).to_be_visible()
    expect(page.get_by_text("45 min")).to_have_count(0)


def test_a_filled_cell_updates_and_an_erased_tester_stays_out(designer):
    page = designer("desktop")
    game = create_game(page, "Lantern Moths")
    preview(page, game + "feedback/import/", SURVEY)
    expect(page.get_by_text("contact or tracking details: “Write to”")).to_be_visible()
    press(page, "Import 2 responses")
    page.get_by_text("Imported 2 responses.").wait_for()
    page.goto(game + "testers/")
    follow(page, "Quilla")
    page.get_by_role("link", name="Erase").click()
    page.get_by_role("button", name="Erase").click()
    page.wait_for_url("**/testers/")

    preview(page, game + "feedback/import/", SURVEY.replace(",,", ",The bidding,"))
    expect(page.get_by_role("status")).to_contain_text("1 left out as an erased tester's")
    press(page, "Update 1 response")
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text("The bidding")
    expect(page.locator("main")).not_to_contain_text("Quilla")
