import pytest
from playwright.sync_api import expect

from tests.browser.steps import edit_sample_cell, open_draft_table, overflows, press

pytestmark = pytest.mark.slow


def test_an_effect_edited_in_the_browser_changes_play(designer):
    page = designer()
    game = edit_sample_cell(page, "strays", "Cards", "Lucky Bone!", "Effect", "points 7")
    open_draft_table(page, game, "real", "Ben")
    press(page, "Ben")
    press(page, "3")
    page.get_by_role("button", name="Neighborhood Shortcut").click()
    page.locator(".dock").get_by_role("button", name="Neighborhood Shortcut").press("Enter")
    expect(page.locator(".board .target")).to_have_count(2)
    page.locator(".board .target").last.tap()
    expect(page.get_by_role("log")).to_contain_text("Ben jumps to 21, taking the Blue 5.")
    press(page, "1")
    page.get_by_role("button", name="Lucky Bone!").click()
    expect(page.get_by_role("log")).to_contain_text("gains 7 points.")
    assert not overflows(page)
