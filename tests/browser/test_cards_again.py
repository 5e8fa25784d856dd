"""Cards that go out and come back, and pages that are left open or left behind."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.old_safari import as_old_safari
from tests.browser.steps import create_game, follow, overflows, press
from tests.browser.test_cards import PASTE, cells, preview, save

pytestmark = pytest.mark.slow

DECK = "Name\tQty\tCost\nFog\t3\t1\nSun\t2\t2\nRain\t1\t3\nSnow\t1\t4"
COSTS = ".card-grid tbody td:last-child"


def with_deck(page, title):
    game = create_game(page, title)
    preview(page, game, DECK)
    save(page)
    return game


def type_cost(page, row, text):
    page.locator(COSTS).nth(row).click()
    page.keyboard.type(text)


def test_a_download_comes_back_and_is_undone_without_losing_edits(designer):
    page = designer()
    game = with_deck(page, "Back again")
    type_cost(page, 0, "5")
    page.get_by_text("More", exact=True).click()
    with page.expect_download() as started:
        follow(page, "This list as CSV")
    file = Path(started.value.path()).read_bytes()
    assert b'"Fog",3,"5"' in file
    type_cost(page, 1, "9\n")
    expect(page.locator("#saving")).to_have_text("Saved")

    press(page, "Import cards")
    edited = {"name": started.value.suggested_filename, "buffer": file.replace(b'"5"', b"1")}
    page.get_by_label("A spreadsheet").set_input_files(edited | {"mimeType": "text/csv"})
    press(page, "Preview")
    expect(page.get_by_label("Made from")).to_contain_text("The download of Draft")
    assert not overflows(page)
    save(page)
    expect(page.locator(COSTS)).to_have_text(["1", "9", "3", "4"])

    type_cost(page, 2, "8")
    press(page, "Undo import")
    expect(page.locator(COSTS)).to_have_text(["5", "9", "8", "4"])
    assert not overflows(page)

    preview(page, game, "1. Fog — Hide.\n2. Hail — Ouch.\n3. Wind — Pass.")
    expect(page.get_by_text("Nothing is removed")).to_be_visible()
    save(page)
    expect(page.locator(".card-totals")).to_contain_text("6 cards, 9 copies")


def test_two_tabs_keep_both_changes_in_the_form_and_the_grid(designer):
    page = designer("desktop")
    with_deck(page, "Two tabs")
    grid, form = page.context.new_page(), page.context.new_page()
    grid.goto(page.url)
    form.goto(page.url)
    follow(form, "Open Fog")
    type_cost(page, 0, "5\n")
    expect(page.locator("#saving")).to_have_text("Saved")

    grid.locator(COSTS).first.click()
    grid.evaluate(PASTE, "6\n7")
    expect(grid.locator("#unsaved")).to_contain_text("yours is “6”, theirs is “5”")
    press(grid, "Keep theirs")
    expect(grid.locator("#saving")).to_have_text("Saved")

    form.get_by_label("Quantity").fill("4")
    form.get_by_label("Cost").fill("0")
    press(form, "Save")
    expect(form.get_by_label("Changed in two places")).to_contain_text("5")
    press(form, "Save")
    expect(cells(form).nth(1)).to_have_text("4")
    expect(form.locator(COSTS)).to_have_text(["0", "7", "3", "4"])


def test_a_phone_that_leaves_without_warning_keeps_what_was_typed(designer):
    page = as_old_safari(designer())
    with_deck(page, "Left behind")
    address = page.url
    type_cost(page, 0, "5")
    with page.expect_response("**/cells/"):
        page.evaluate("dispatchEvent(new Event('pagehide'))")

    page.route("**/cells/", lambda route: route.abort())
    type_cost(page, 1, "6\n")
    expect(page.locator("#saving")).to_have_text("Not saved")
    page.goto("/")
    page.unroute("**/cells/")
    page.goto(address)
    expect(page.locator("#saving")).to_have_text("Saved")
    page.reload()
    expect(page.locator(COSTS)).to_have_text(["5", "6", "3", "4"])

    expect(page.locator(".bulk")).to_be_hidden()
    page.get_by_label("Tick Sun").check()
    expect(page.locator(".bulk")).to_contain_text("1 ticked")
