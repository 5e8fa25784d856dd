import pytest
from playwright.sync_api import expect

from tests.browser.old_safari import as_old_safari
from tests.browser.sheet_editor import Editor
from tests.browser.steps import create_game, follow, join_table, overflows, press

pytestmark = pytest.mark.slow


def test_a_table_is_hosted_played_patched_and_finished(designer, device):
    host = as_old_safari(designer())
    host.goto(create_game(host, "Moths") + "tables/new/")
    press(host, "Open the table")
    ana = join_table(as_old_safari(device()), host, "Ana")
    host.get_by_label("Name in seat 3").fill("Ben")
    host.get_by_label("Name in seat 3").blur()
    expect(ana.locator(".chairs")).to_contain_text("Ben")
    press(host, "Start the game")
    expect(ana.get_by_role("button", name="End round 1")).to_be_in_viewport(ratio=1)
    expect(ana.locator(".tray:visible")).to_have_count(0)

    press(ana, "Add points now")
    ana.get_by_label("Points", exact=True).fill("5")
    press(host, "Roll d20")
    expect(ana.get_by_role("log")).to_contain_text("d20")
    expect(ana.locator(".tray:visible .chip :checked")).to_have_css("opacity", "1")
    ana.get_by_label("Points", exact=True).press("Enter")
    expect(host.get_by_role("log")).to_contain_text("scores 5")
    expect(ana.locator(".tray:visible")).to_have_count(0)

    press(ana, "Finish")
    ana.mouse.click(100, 100)
    expect(ana.locator(".tray:visible")).to_have_count(0)

    host.locator(".table-bar > [data-patch]").click()
    host.get_by_label("From now on…").fill("No talking")
    press(host, "Make it a rule")
    expect(ana.locator(".patch-strip")).to_contain_text("No talking")
    press(host, "Finish")
    press(host, "Highest score wins")
    expect(ana.get_by_role("link", name="Give your feedback")).to_be_in_viewport(ratio=1)
    assert not overflows(ana)


def test_real_dice_are_asked_for_and_the_rules_looked_up(designer):
    host = as_old_safari(designer())
    host.goto("/games/camel-up/tables/new/?mode=real&seats=3")
    press(host, "Open the table")
    press(host, "Start the game")
    press(host, "Green")
    follow(host, "Cancel")
    press(host, "Blue")
    host.get_by_role("dialog").get_by_role("button", name="2").click()
    expect(host.get_by_role("log")).to_contain_text("Blue starts on 2.")
    expect(host.get_by_role("dialog")).to_be_hidden()
    host.get_by_text("Menu").click()
    press(host, "Rules and cards")
    expect(host.locator("#found")).to_contain_text("camel")


def test_the_sheets_editor_saves_as_its_page_is_hidden(designer):
    page = as_old_safari(designer())
    page.goto(create_game(page, "Moths") + "tables/new/")
    press(page, "set up the sheet")
    editor = Editor(page).add("A number on the table").pick("pot").saved()
    page.evaluate("window.setTimeout = () => {}")
    editor.clause("starts at").pick("10")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    editor.saved()
    page.reload()
    expect(editor.row("counter")).to_have_text("counter pot = 10")
