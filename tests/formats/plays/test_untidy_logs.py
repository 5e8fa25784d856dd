import json
from datetime import date

import pytest

from designlab.formats.dates import UnclearDates
from designlab.formats.plays import read_plays
from designlab.formats.plays.log import cautions_about
from tests.formats.plays.logs import BG_STATS, BOARD_GAME_GEEK


def scored(*scores):
    rows = (f"P{'x' * n}\t{score}" for n, score in enumerate(scores))
    return read_plays("\n".join(["Player\tScore", *rows]).encode())


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (["1,200", "12.5"], [1200, 12.5]),
        (["1.200", "12,5"], [1200, 12.5]),
        (["1.200", "12.5"], [1.2, 12.5]),
        (["1,200", "12"], [None, 12]),
        (["1 200", "1,200,300", "1.200,5"], [1200, 1200300, 1200.5]),
        (["(3)", "3-", "1.25E+01", "\uff11\uff12\uff0e\uff15"], [-3, -3, 12.5, 12.5]),
    ],
)
def test_formatted_numbers(written, read):
    assert [player.score for player in scored(*written).plays[0].players] == read


def test_a_point_that_may_mark_thousands_is_pointed_out():
    assert "“1.200” was read as a decimal" in scored("1.200", "950").notices[0]


def test_a_row_of_units_is_no_play_and_a_winner_may_end_in_a_full_stop():
    log = read_plays(b"Players,Scores,Winner,Length\n,pts,-,(min)\nAnn/Bo,12 100,Bo.,45")
    (play,) = log.plays
    assert [(player.score, player.winner) for player in play.players] == [(12, False), (100, True)]
    assert "row 2" in log.notices[0]


def test_one_name_with_a_comma_does_not_split_every_play():
    (play,) = read_plays(b'Player,Score\n"Lee, Ann",3\nBo,4\nCy,5').plays
    assert [player.name for player in play.players] == ["Lee, Ann", "Bo", "Cy"]


def test_bg_stats_first_player_takes_the_first_seat():
    scores = [{"score": 1}, {"score": 2, "startPlayer": True}, {"score": 3}]
    log = read_plays(json.dumps({"games": [], "plays": [{"playerScores": scores}]}).encode())
    assert [player.score for player in log.plays[0].players] == [2, 3, 1]
    assert "only the first player" in cautions_about(log.plays)[0]


@pytest.mark.parametrize("data", [BG_STATS, BOARD_GAME_GEEK], ids=["json", "xml"])
def test_the_question_about_dates_can_be_answered_for_any_file(data):
    data = data.replace(b"2025-03-01", b"01/03/2025")
    with pytest.raises(UnclearDates):
        read_plays(data)
    assert read_plays(data, dates="day-first").plays[0].date == date(2025, 3, 1)
