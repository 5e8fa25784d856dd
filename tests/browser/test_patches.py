import pytest
from playwright.sync_api import expect

from tests.browser.steps import overflows
from tests.browser.test_table import join_table

pytestmark = pytest.mark.slow


def test_the_moose_is_patched_at_the_table_and_lands_in_the_next_draft(designer, device):
    host = designer()
    host.goto("/games/the-hunt/tables/new/?version=3.0&mode=scorepad&seats=2&plays=on")
    host.get_by_role("button", name="Open the table").click()
    ana = join_table(device(), host, "Ana")
    host.get_by_role("button", name="Start the game").click()

    host.get_by_role("link", name="Patch", exact=True).click()
    host.get_by_role("link", name="Points of Moose: 30").click()
    expect(host.get_by_label("Points of Moose", exact=True)).to_be_focused()
    host.keyboard.type("35")
    host.get_by_role("button", name="From now on", exact=True).click()

    expect(host.locator("#patch-tray")).to_be_hidden()
    expect(ana.locator(".patch-strip")).to_contain_text("Moose: Points 30 → 35")
    expect(ana.locator(".felt .playing-card", has_text="Moose")).to_contain_text("35")
    assert not overflows(host)

    host.get_by_text("Menu", exact=True).click()
    host.get_by_role("button", name="End the game early").click()
    host.get_by_role("button", name="End the game", exact=True).click()
    host.get_by_role("button", name="Make the next draft").click()
    expect(host.locator("main")).to_contain_text("Moose: Points 30 → 35.")

    host.go_back()
    host.get_by_role("button", name="Play with these").click()
    expect(ana.locator(".chairs li").first).to_contain_text("Ana")
    expect(ana.get_by_text("Waiting for the host to start")).to_be_visible()
