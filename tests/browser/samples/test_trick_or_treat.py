import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_sample_table, overflows, press

pytestmark = pytest.mark.slow


def test_a_drafted_character_is_dealt_a_hand_and_rolls(designer):
    phone = designer()
    open_sample_table(phone, "trick-or-treat", "1.0")
    press(phone, "Ghosts")
    phone.get_by_role("button", name="Ghost King").click()
    expect(phone.locator(".board")).to_contain_text("Deck 30")
    press(phone, "Roll the die")
    expect(phone.locator(".board")).to_contain_text("Rolled")
    assert not overflows(phone)
