from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace

from games.engine import TABLE, Game, Refused, SetCard, design_problems
from games.samples.oases import PLUGIN
from games.samples.oases.draft import token_of
from games.samples.oases.ground import piles_of
from tests.games.samples.oases.sand import (
    BLACK,
    WHITE,
    at,
    both,
    chips,
    design,
    destack,
    do,
    laid_out,
    lines,
    pick,
    start,
    verbs,
)


def test_ten_oases_fall_apart_and_white_chooses_blacks_first():
    game = Game.start(PLUGIN, "digital", design(), 2, seed="s")
    oases = game.view(TABLE).get("green")
    assert len(oases) == 10
    assert min(dist(*pair) for pair in combinations(oases, 2)) >= 950
    assert max(dist(oasis, (0, 0)) for oasis in oases) <= 6000
    do(game, "give", oasis=token_of(oases[4]))
    assert piles_of(game.view(TABLE)) == {tuple(oases[4]): (BLACK, 3)}
    assert game.awaited == (BLACK,)


def test_chips_snap_to_their_neighbour_and_to_the_centre_of_an_oasis():
    game = laid_out({(0, 0): (WHITE, 3)}, oases=[(2.04, 0)])
    destack(game, (0, 0), (1.04, 0), (2.02, 0.02))
    assert list(chips(game)) == [(0, 0), (1, 0), (2.04, 0)]


def test_the_bottom_chip_stays_and_no_chip_leaves_the_table():
    game = laid_out({(0, 8.5): (WHITE, 2)})
    pick(game, (0, 8.5))
    with pytest.raises(Refused, match="off the table"):
        do(game, "lay", at=at((0, 9.5)))
    do(game, "lay", at=at((0, 7.5)))
    assert verbs(game) == ["done", "cancel"]


def test_a_rough_tap_on_an_oasis_finds_a_way_round_an_enemy():
    game = laid_out({(0, 0): (WHITE, 6), (1.5, 0): (BLACK, 2)}, [(0, 0), (3, 0)], siege="false")
    pick(game, (0, 0))
    do(game, "reach", at=at((3.3, 0.3)))
    do(game, "done")
    assert chips(game)[3, 0] == (WHITE, 1)
    assert min(dist(*pair) for pair in combinations(chips(game), 2)) >= 0.95


@pytest.mark.parametrize(("tap", "laid"), [(0.1, [1]), (1.4, [1]), (2.2, [1, 2]), (7, [1, 2, 3])])
def test_a_tap_on_the_sand_lays_chips_up_to_it(tap, laid):
    game = laid_out({(0, 0): (WHITE, 4)})
    pick(game, (0, 0))
    do(game, "reach", at=at((0, tap)))
    do(game, "done")
    assert list(chips(game))[1:] == [(0, y) for y in laid]


def test_stacking_may_split_a_group_and_leave_an_oasis():
    row = {(0, 0): (WHITE, 1), (1, 0): (WHITE, 1), (2, 0): (WHITE, 2), (4, 0): (WHITE, 1)}
    game = laid_out(row, oases=[(1, 0), (3, 0)])
    pick(game, (0, 0))
    with pytest.raises(Refused):
        pick(game, (4, 0), "take")
    pick(game, (1, 0), "take")
    pick(game, (2, 0), "take")
    do(game, "done")
    assert chips(game) == {(0, 0): (WHITE, 3), (2, 0): (WHITE, 1), (4, 0): (WHITE, 1)}
    assert lines(game)[-1] == "White stacks a pile of 3, leaving an Oasis vacant."


def test_cancelling_spends_nothing_even_if_the_bead_would_grow_the_oases():
    game = laid_out({(0, 0): (WHITE, 1)}, oases=[(0, 0)], lead=5)
    pick(game, (0, 0))
    do(game, "lay", at=at((1, 0)))
    do(game, "cancel")
    assert (chips(game), both(game, "beads")) == ({(0, 0): (WHITE, 1)}, [2, 0])


def test_captures_are_simultaneous_and_follow_a_wait_too():
    row = {(x, 0): (x % 2, 1) for x in range(4)}
    game = laid_out(row)
    do(game, "wait")
    assert list(chips(game)) == [(0, 0), (3, 0)]


@pytest.mark.parametrize(("attrition", "black"), [("both", 1), ("mover", 2)])
def test_attrition_takes_the_newest_of_equal_piles(attrition, black):
    piles = {(1, 0): (WHITE, 1), (0, 0): (WHITE, 1), (4, 0): (BLACK, 2)}
    game = laid_out(piles, oases=[(2, 0)], attrition=attrition)
    do(game, "wait")
    do(game, "pass")
    assert chips(game) == {(1, 0): (WHITE, 1), (4, 0): (BLACK, black)}


def test_passing_at_once_needs_the_literal_rule():
    assert "pass" not in verbs(start())
    game = start(min_spend="0")
    do(game, "pass")
    assert lines(game)[-2] == "Turn 2. Black takes no beads."
    assert both(game, "beads") == [2, 0]


@pytest.mark.parametrize(
    ("piles", "oases", "winners"),
    [
        ({(0, 0): (WHITE, 1), (7, 0): (BLACK, 9)}, [(0, 0)], [WHITE]),
        ({(7, 0): (BLACK, 1)}, [], [BLACK]),
        ({}, [], []),
    ],
)
def test_when_turns_run_out_oases_count_and_then_chips(piles, oases, winners):
    game = laid_out(piles, oases, max_turns="1")
    do(game, "wait")
    do(game, "wait")
    assert (game.result.ending, game.result.winners) == ("max_turns", winners)


def test_capturing_the_last_chip_wins_at_once():
    game = laid_out({(0, 0): (BLACK, 1), (2, 0): (WHITE, 3)}, homes={})
    destack(game, (2, 0), (1, 0), (0.5, 0.866))
    assert (game.result.ending, game.result.winners) == ("eradication", [WHITE])
    assert game.result.measures["lost_to_capture"] == game.result.measures["turns"] == 1


def test_editing_the_clock_changes_play():
    game = start()
    growth = game.rules.lists["Clock"][0]
    game.edit(TABLE, SetCard("Clock", growth.key, {"Well": "3", "N": "2"}))
    do(game, "wait")
    assert both(game, "chips") == [15, 15]


def test_a_bad_cell_or_parameter_is_named():
    row = {"key": "a", "name": "Rain", "cells": {"Well": "13", "Effect": "grow", "N": "1"}}
    assert design_problems(PLUGIN, replace(design(), lists={"Clock": [row]})) == [
        "Well of “Rain” in Clock is “13”. Enter a number from 1 to 12."
    ]
    assert design_problems(PLUGIN, design(drop_radius="2")) == [
        "Parameter drop_radius is too small to drop 10 Oases in."
    ]
