import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_sample_table, overflows

pytestmark = pytest.mark.slow


def test_taps_on_the_sand_lay_chips_and_a_tap_on_the_clock_waits(designer):
    phone = designer()
    open_sample_table(phone, "oases", "0.1")
    log, chips = phone.get_by_role("log"), phone.locator(".board circle[transform][data-sends]")
    for given in range(3):
        expect(log.get_by_text("Bot 2 gives")).to_have_count(given)
        chips.last.tap()
    expect(phone.locator(".prompt")).to_have_text("Tap one of your piles.")
    chips.last.tap()
    phone.locator(".board rect[data-sends]").tap(position={"x": 5, "y": 5})
    phone.get_by_role("button", name="De-stack").click()
    expect(log).to_contain_text("de-stacks")
    phone.locator(".board circle:not([transform])[data-sends]").tap()
    expect(log).to_contain_text("Turn 3.")
    assert not overflows(phone)
