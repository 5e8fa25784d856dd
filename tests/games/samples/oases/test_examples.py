"""The worked examples of the rules."""

import pytest

from games.engine import TABLE, Refused
from games.samples.oases.clock import filled_wells
from tests.games.samples.oases.sand import (
    BLACK,
    WHITE,
    at,
    both,
    chips,
    destack,
    do,
    laid_out,
    pick,
    start,
    verbs,
)


def test_the_bead_in_well_six_grows_every_oasis_before_its_action():
    game = laid_out({(0, 0): (BLACK, 1)}, oases=[(0, 0)])
    do(game, "wait")
    assert filled_wells(game.view(TABLE)) == [3, 2]
    do(game, "wait")
    assert both(game, "beads") == [0, 2]
    do(game, "wait")
    assert both(game, "chips") == [1, 2]
    destack(game, (0, 0), (1, 0))
    assert chips(game) == {(0, 0): (BLACK, 1), (1, 0): (BLACK, 1)}
    assert both(game, "chips") == [2, 4]


def test_a_bead_held_back_is_one_fewer_for_the_opponent():
    game = start()
    do(game, "wait")
    do(game, "pass")
    assert both(game, "beads") == [1, 1]


def test_a_bead_at_twelve_brings_a_spare_into_well_one():
    game = laid_out({}, lead=11)
    do(game, "wait")
    assert filled_wells(game.view(TABLE)) == [1, 12, 11]
    assert (both(game, "beads"), game.view(TABLE).get("spares")) == ([1, 0], 7)
    do(game, "wait")
    assert filled_wells(game.view(TABLE)) == [2]
    assert both(game, "beads") == [0, 3]


def test_a_chain_occupies_a_vacant_oasis():
    game = laid_out({(0, 0): (WHITE, 3)}, oases=[(0, 0), (2, 0)])
    destack(game, (0, 0), (1, 0), (2, 0))
    assert chips(game) == dict.fromkeys([(0, 0), (1, 0), (2, 0)], (WHITE, 1))
    assert both(game, "oases") == [3, 1]


@pytest.mark.parametrize(("spot", "reason"), [((0.5, 0), "overlap"), ((0, 1.2), "must touch")])
def test_a_chip_that_overlaps_or_does_not_touch_is_refused(spot, reason):
    game = laid_out({(0, 0): (WHITE, 3)}, oases=[(0, 0), (2, 0)])
    pick(game, (0, 0))
    with pytest.raises(Refused, match=reason):
        do(game, "lay", at=at(spot))


@pytest.mark.parametrize(
    ("height", "siege", "left"),
    [(1, "true", None), (3, "true", (BLACK, 2)), (3, "false", (BLACK, 3))],
)
def test_two_chips_capture_one_and_besiege_a_stack(height, siege, left):
    game = laid_out({(0, 0): (BLACK, height), (2, 0): (WHITE, 3)}, siege=siege)
    destack(game, (2, 0), (1, 0), (0.5, 0.866))
    assert chips(game).get((0, 0)) == left
    assert both(game, "chips")[WHITE] == 4


def test_six_chips_found_an_oasis_carrying_two_and_four_cannot():
    game = laid_out({(0, 0): (WHITE, 6), (3, 0): (WHITE, 4)})
    pick(game, (3, 0))
    with pytest.raises(Refused):
        do(game, "found")
    do(game, "cancel")
    pick(game, (0, 0))
    do(game, "found")
    assert chips(game)[0, 0] == (WHITE, 2)
    assert both(game, "oases") == [2, 1]
    pick(game, (0, 0))
    assert "found" not in verbs(game)


def test_each_cut_off_group_loses_the_top_of_its_tallest_pile():
    game = laid_out({(0, 0): (WHITE, 2), (1, 0): (WHITE, 1), (4, 0): (WHITE, 1)})
    do(game, "wait")
    do(game, "pass")
    assert chips(game) == {(0, 0): (WHITE, 1), (1, 0): (WHITE, 1)}


def test_both_last_chips_withering_is_a_draw():
    game = laid_out({(0, 0): (WHITE, 1), (4, 0): (BLACK, 1)}, homes={})
    do(game, "wait")
    do(game, "pass")
    assert (game.result.ending, game.result.winners) == ("draw", [])
