import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_named_table, overflows, tap_board

pytestmark = pytest.mark.slow


def test_real_dice_and_bets_are_entered_on_the_track(designer):
    phone = designer()
    log = phone.get_by_role("log")
    open_named_table(phone, "camel-up", "first-edition", "real", ["Ana", "Ben"])

    def enter_die(verb, face):
        tap_board(phone, verb)
        phone.locator(".chance-question").get_by_role("button", name=face).click()

    for camel in ("Blue", "Green", "Orange", "White", "Yellow"):
        enter_die("place", "1")
        expect(log).to_contain_text(f"{camel} starts on 1.")
    tap_board(phone, "desert", space=3, side="mirage")
    expect(log).to_contain_text("Ana puts their mirage on 3.")
    tap_board(phone, "leg_bet")
    expect(log).to_contain_text("Ben takes the 5 on Blue")
    enter_die("roll", "2")
    expect(log).to_contain_text("Ana rolls 2 for Blue, who ends on 2, carrying Green")
    assert not overflows(phone)
