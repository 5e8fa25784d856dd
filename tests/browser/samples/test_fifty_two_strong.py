import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_sample_table, overflows, press

pytestmark = pytest.mark.slow


def test_a_fifth_card_is_discarded_by_a_tap_on_the_board(designer):
    phone = designer()
    open_sample_table(phone, "52-strong", "reconstruction", seats=1)
    expect(phone.get_by_role("log")).to_contain_text("our reconstruction")
    press(phone, "Draw")
    expect(phone.locator(".prompt")).to_contain_text("discard")
    phone.locator(".board [data-sends]").last.tap()
    expect(phone.get_by_role("log")).to_contain_text("You discard")
    expect(phone.locator(".board")).to_contain_text("Life 1 · 9 left")
    assert not overflows(phone)
