"""Random play of each example against figures from OpenSpiel and from an earlier prototype."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean

import pytest

from games.sheet.checker import Materials
from games.sheet.machine.setting_up import lay_out
from games.sheet.machine.values import key_from
from games.sheet.programs import program_for
from games.sheet.random_play import random_game
from tests.games.sheet.examples import EXPECTED, NAMES, example

STANDARD_ERRORS = 4


def games_of(name, players, count):
    text, design = example(name)
    layout, rng = lay_out(program_for(text, Materials.of(design)), players), Random(name)
    for _ in range(count):
        steps = random_game(layout, rng)
        try:
            while True:
                next(steps)
        except StopIteration as end:
            yield end.value


def assert_agrees(name, decisions):
    expected = EXPECTED[name]
    count = int(decisions / max(expected["mean_decisions"], 20))
    games = list(games_of(name, expected["players"], count))
    slack = STANDARD_ERRORS * sqrt(1 / count + 1 / expected["games"])

    def assert_near(values, mean, spread):
        assert fmean(values) == pytest.approx(mean, abs=spread * slack + 1e-9)

    assert_near([g.decisions for g in games], expected["mean_decisions"], expected["sd_decisions"])
    for seat in range(expected["players"]):
        shares = [(seat in g.winners) / (len(g.winners) or 1) for g in games]
        assert_near(shares, expected["wins_by_seat"][seat], expected["sd_wins_by_seat"][seat])
        if "mean_score_by_seat" in expected:
            wanted = ("score_at_the_end", seat)
            scores = [v / per for g in games for n, v, s, per in g.measures if (n, s) == wanted]
            assert_near(
                scores, expected["mean_score_by_seat"][seat], expected["sd_score_by_seat"][seat]
            )
    endings = Counter(g.ending for g in games)
    shares = [(endings[key_from(label)], p) for label, p in expected.get("endings", {}).items()]
    for seen, share in [*shares, (sum(not g.winners for g in games), expected["nobody_wins"])]:
        assert_near([seen / count], share, sqrt(share * (1 - share)))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_few_games_agree(name):
    assert_agrees(name, decisions=4_000)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPECTED)
def test_many_games_agree(name):
    assert_agrees(name, decisions=100_000)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(NAMES) - set(EXPECTED)))
def test_a_sketch_plays_to_one_of_its_own_endings(name):
    (game,) = games_of(name, 3, 1)
    assert game.ending in {"finished", "out_of_time", "caught", "showdown", "last_one_standing"}
