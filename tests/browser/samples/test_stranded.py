import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    edit_sample_cell,
    open_draft_table,
    open_sample_table,
    overflows,
    press,
)

pytestmark = pytest.mark.slow


def test_a_pawn_is_placed_and_moved_by_tapping_the_island(designer):
    page = designer()
    open_sample_table(page, "stranded", "0.1")
    page.locator(".board .target").first.tap()
    page.get_by_role("button", name="Lay out").click()
    expect(page.get_by_role("button", name="Lay out")).to_be_hidden()
    ready = page.get_by_role("button", name=re.compile(r"^(Ready|Discard \d)$"))
    for index in range(int(ready.inner_text().partition(" ")[2] or 0)):
        page.locator(".dock > .offer label").nth(index).click()
    ready.press("Enter")
    expect(page.locator(".board .target")).to_have_count(8)
    page.locator(".board .target").first.tap()
    expect(page.get_by_role("log")).to_contain_text("steps north-west, into the Sea.")
    assert not overflows(page)


def test_an_encounter_edited_in_the_browser_changes_play(designer):
    page = designer()
    game = edit_sample_cell(page, "stranded", "Sea Encounters", "Kraken", "Level", "0")
    open_draft_table(page, game, "scorepad", "Ben")
    for button in ("Ben", "Ready, discarding 4"):
        press(page, button)
    expect(page.get_by_role("log")).to_contain_text("Ben discards 4")
    for button in ("Ready, discarding 4", "Swords at Sea"):
        press(page, button)
    page.get_by_role("button", name="Kraken").press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Ben meets Kraken: 1 against 0 wins.")
