from itertools import pairwise

import pytest

from tests.games.samples.red_handed.house import laid_out, prowl

BEST_FIRST = ["Killer", "Study", "Wine Cellar", "Hall", "Lock", "Dagger", "Red Handed"]


@pytest.mark.parametrize(("better", "worse"), list(pairwise(BEST_FIRST)))
def test_it_keeps_the_better_card(better, worse):
    game = laid_out("turn", [worse, "Lounge", "Landing"], deck=f"{better}, Gallery, Balcony")
    assert game.bot_action(0).values["card"].name == better


@pytest.mark.parametrize(
    ("seat", "verb"),
    [
        ("Killer / Hall", "take"),
        ("Dagger / Hall", "take"),
        ("Study / Hall / Red Handed", "take"),
        ("Study / Hall", "draw"),
    ],
)
def test_it_takes_the_doorstep_card_only_with_something_to_hide(seat, verb):
    assert laid_out("turn", [seat, "Lounge", "Landing"]).bot_action(0).verb == verb


def test_it_always_prowls_and_defends_with_an_unmarked_room_first():
    game = laid_out("lights_out", ["Killer / Hall", "Study / Wine Cellar", "Lounge / Landing"])
    assert game.bot_action(0).verb == "place"
    assert prowl(game, 0, "place", 1).bot_action(1).values["card"].name == "Wine Cellar"
