import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sheet_editor import Editor
from tests.browser.steps import follow, overflows, press

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")]


def test_a_starter_is_tried_on_a_phone_and_the_try_follows_an_edit(designer):
    page = designer(reduced_motion="reduce")
    editor, trial = Editor.of_new_game(page, "Beachcombing"), page.locator("#try")
    follow(page, "Deck and hands")
    assert (serious_faults(page), overflows(page)) == ([], False)
    press(page, "Use this starter")

    editor.row("finish").scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    # Playwright's own tap would scroll to where the sticky bar began.
    page.locator("[data-opens-try]").dispatch_event("click")
    trial.get_by_label("Bots").check()
    expect(trial.get_by_label("Your seat")).to_have_value("0")
    trial.locator(".dock .offer button").first.tap()
    expect(trial.locator(".log")).to_contain_text("Player 3")
    expect(trial.get_by_role("button", name="Undo")).to_be_enabled()
    assert serious_faults(page) == []
    press(page, "Back to the sheet")
    expect(trial).to_be_hidden()
    assert page.evaluate("scrollY") == scrolled > 0
    expect(page.locator("#sentences .waited-at")).to_contain_text("ask for")

    press(page, "Text")
    text = editor.text
    editor.box.fill(text.replace("card's Points", "1 / score"))
    editor.saved()
    follow(page, "Try it")
    expect(trial.get_by_role("alert")).to_contain_text("Line 15:")
    trial.get_by_role("link", name="Line 15").tap()
    expect(trial).to_be_hidden()

    editor.box.fill(text.replace("card's Points", "77"))
    editor.saved()
    follow(page, "Try it")
    expect(trial.locator(".seat")).to_contain_text(["77", "77", "77"])
