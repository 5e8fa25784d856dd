import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_sample_table, overflows

pytestmark = pytest.mark.slow


def flip(phone, word):
    phone.locator(f".board text:text-is('{word}') ~ [data-sends]").first.tap()


def test_two_taps_on_the_grid_make_a_match(designer):
    phone = designer()
    open_sample_table(phone, "language-match", "2.0")
    expect(phone.locator(".board")).not_to_contain_text("dog")
    flip(phone, "perro")
    expect(phone.locator(".board")).to_contain_text("dog")
    flip(phone, "chien")
    expect(phone.get_by_role("log")).to_contain_text("A match!")
    expect(phone.locator(".board [data-sends]")).to_have_count(48)
    assert not overflows(phone)
