import pytest

from games.engine import TABLE, Refused
from tests.games.samples.oases.sand import WHITE, both, do, start


def report(game, lost=(0, 0), oases=(3, 3)):
    do(game, "report", lost_0=lost[0], lost_1=lost[1], oases_0=oases[0], oases_1=oases[1])


def end_turn(game, white=0, black=0):
    do(game, "pass", cut_off_0=white, cut_off_1=black)


def test_it_runs_the_clock_and_keeps_the_totals():
    game = start("scorepad")
    do(game, "destack")
    report(game, lost=(0, 1), oases=(4, 3))
    do(game, "stack")
    end_turn(game, black=1)
    assert (both(game, "chips"), both(game, "beads")) == ([9, 7], [0, 2])
    do(game, "wait")
    do(game, "wait")
    assert both(game, "chips") == [13, 10]
    end_turn(game)
    do(game, "found")
    assert (both(game, "chips"), both(game, "oases")) == ([9, 10], [5, 3])


def test_it_refuses_an_early_pass_and_a_bead_that_is_not_held():
    game = start("scorepad")
    with pytest.raises(Refused, match="Spend 1 more bead"):
        end_turn(game)
    do(game, "wait")
    do(game, "wait")
    with pytest.raises(Refused, match="no bead to spend"):
        do(game, "stack")


@pytest.mark.parametrize(
    ("lost", "oases", "reason"),
    [
        ((10, 0), (3, 3), "only 9 chips"),
        ((7, 0), (3, 3), "cannot hold 3 Oases with 2 chips"),
        ((0, 0), (8, 3), "only 10 Oases"),
    ],
)
def test_it_refuses_impossible_totals(lost, oases, reason):
    with pytest.raises(Refused, match=reason):
        report(start("scorepad"), lost, oases)


def test_losing_every_chip_ends_it_and_unknown_measures_are_missing():
    game = start("scorepad")
    do(game, "destack")
    report(game, lost=(0, 9))
    assert (game.result.ending, game.result.winners) == ("eradication", [WHITE])
    assert game.result.measures["lost_in_battle"] == 9
    assert "lost_to_siege" not in game.result.measures


def test_every_tap_on_the_board_is_a_legal_move():
    taps = [mark.tap for mark in start("scorepad").screen(TABLE).board.marks if mark.tap]
    assert len(taps) == 7
    for tap in taps:
        start("scorepad").submit(TABLE, tap)
