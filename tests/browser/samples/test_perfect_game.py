import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_sample_table, overflows

pytestmark = pytest.mark.slow


def test_taps_on_the_lane_fill_in_the_bowling_sheet(designer):
    phone = designer()
    open_sample_table(phone, "perfect-game", "dex-walls", seats=1)
    log, taps = phone.get_by_role("log"), phone.locator(".board [data-sends]")
    centre_slot, divider_beside_it = taps.nth(4), taps.nth(12)
    centre_slot.tap()
    expect(log).to_contain_text("strike!")
    divider_beside_it.tap()
    expect(log).to_contain_text("8 pins")
    phone.get_by_role("button", name="1–3", exact=True).click()
    expect(phone.locator(".board text").get_by_text("28", exact=True)).to_be_visible()
    assert not overflows(phone)
