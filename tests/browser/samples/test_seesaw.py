import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_named_table, overflows, press, tap_board

pytestmark = pytest.mark.slow


def test_an_aspirant_rolls_with_the_edge_and_graduates(designer):
    phone = designer()
    log = phone.get_by_role("log")
    open_named_table(phone, "trial-of-the-taming", "one-shift", "real", ["Ana", "Ben"])
    press(phone, "Roll the rest for us")
    tap_board(phone, "call", who=1, stat="BEAST")
    phone.get_by_role("button", name="Use the Edge").click()
    expect(phone.locator(".prompt")).to_contain_text("Ben rolls against BEAST 4")
    phone.get_by_role("button", name="4", exact=True).click()
    expect(log).to_contain_text("Pride: Ben is now RIDER 4, BEAST 2.")
    press(phone, "End and graduate")
    expect(phone.locator(".result")).to_contain_text("The squad wins")
    assert not overflows(phone)


def test_a_bear_eats_honey_until_it_runs_wild(designer):
    phone = designer()
    open_named_table(phone, "honey-heist", "published", "real", ["Ana"])
    for bear in (4, 5):
        tap_board(phone, "shift_1", who=0)
        expect(phone.get_by_role("log")).to_contain_text(f"Honey: Ana is now Bear {bear}")
    tap_board(phone, "shift_1", who=0)
    press(phone, "Yes, go out")
    expect(phone.locator(".result")).to_contain_text("Every bear is out")
