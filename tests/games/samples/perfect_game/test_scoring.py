import pytest

from games.engine import Refused
from tests.games.samples.perfect_game.lanes import balls, marks, roll, start, totals


def test_a_total_shows_only_once_its_bonus_balls_are_bowled():
    game = roll(start("cards"), 10)
    assert totals(game) == [None]
    assert totals(roll(game, 6, 4, 3, 2)) == [20, 33, 38]


@pytest.mark.parametrize(
    ("bowled", "score", "last_frame"),
    [
        ([10] * 12, 300, "XXX"),
        ([5] * 21, 150, "5/5"),
        ([0] * 20, 0, "––"),
        ([0] * 18 + [10, 0, 10], 20, "X–/"),
        ([0] * 18 + [0, 10, 10], 20, "–/X"),
        ([0] * 16 + [10, 10, 7, 2], 46, "X72"),
        ([10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1], 167, "X81"),
    ],
)
def test_a_whole_game_is_scored_as_ten_pin(bowled, score, last_frame):
    game = roll(start("dex-walls"), *bowled)
    assert game.result.scores == [score]
    assert marks(game).split()[-1] == last_frame


@pytest.mark.parametrize("before", [[], [0] * 18 + [10]])
def test_seven_then_four_at_one_rack_is_refused(before):
    game = roll(start("cards"), *before, 7)
    with pytest.raises(Refused):
        roll(game, 4)


def test_players_bowl_a_frame_each_and_a_tie_is_shared():
    game = roll(start("cards", players=2), 10, 3, 4, 0, 0, 1, 2)
    assert (balls(game, 0), balls(game, 1)) == ([10, 0, 0], [3, 4, 1, 2])
    result = roll(game, *[0] * 32).result
    assert (result.scores, result.winners) == ([10, 10], [0, 1])
    assert result.measures == {
        "score": 10,
        "strike_rate": 0.05,
        "spare_rate": 0,
        "open_rate": 0.95,
        "longest_strike_run": 0.5,
        "winning_margin": 0,
    }
