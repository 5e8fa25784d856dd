import pytest

from games.engine import WATCHER, MoveCard, Refused
from tests.games.samples.strays.street import Street


def test_a_token_is_kept_when_a_card_sends_the_dog_back():
    street = Street()
    street.turn(3, "Lost Collar")
    assert (street.each("space")[0], street.tokens(0)) == (0, ["Red 1"])


def test_the_shortcut_from_3_offers_9_or_21():
    street = Street()
    street.turn(3, "Neighborhood")
    street.tap("play", card=street.card("Neighborhood"))
    assert street.options("space") == [9, 21]
    taps = [mark.tap for mark in street.game.screen(0).board.marks if mark.tap]
    street.game.submit(0, taps[1])
    assert (len(taps), street.tokens(0)) == (2, ["Red 1", "Blue 5"])


@pytest.mark.parametrize(("start", "end"), [(8, 6), (6, 0), (0, 18)])
def test_chasing_a_cat_ends_at_the_intersection_strictly_behind(start, end):
    street = Street()
    street.set("space.0", start - 1)
    street.turn(1, "You Chased")
    assert street.each("space")[0] == end


def test_the_obstacle_course_counts_hydrants_passed_before_it_was_drawn():
    street = Street()
    street.set("space.0", 1)
    street.turn(4, "Obstacle")
    assert street.each("points") == [4, 0]
    assert street.names("discards") == ["Obstacle Course"]


def test_house_swap_trades_each_sides_best():
    street = Street()
    street.give(0, 3, 19)
    street.give(1, 7, 21)
    street.tap("play", card=street.hold("House Swap"))
    assert (street.tokens(0), street.tokens(1)) == (["Red 1", "Blue 5"], ["Red 2", "Red 3"])


def test_good_neighbor_is_refused_with_only_a_blue_token():
    street = Street()
    street.give(0, 9)
    street.game.edit(WATCHER, MoveCard("deck", "hand.0", str(street.card("Zoomies").id)))
    with pytest.raises(Refused, match="Good Neighbor cannot be played: you have no Red token"):
        street.tap("play", card=street.hold("Good Neighbor"))


def test_garbage_day_pays_every_dog_for_its_reds_as_the_round_ends():
    street = Street()
    street.give(0, 15)
    street.give(1, 3, 7, 9)
    street.turn(1, "Garbage")
    assert street.each("points") == [0, 0]
    for _ in range(3):
        street.idle()
        assert street.each("points") == [1, 2]


def test_sniffing_goes_ahead_on_a_tie():
    street = Street()
    street.set("space.0", 4)
    street.tap("play", card=street.hold("Sniff Something"))
    assert (street.each("space")[0], street.tokens(0)) == (7, ["Red 2"])
