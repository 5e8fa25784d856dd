"""What BG Stats and BoardGameGeek say about how a play is to be counted."""

import json

import pytest

from designlab.errors import Refusal
from designlab.formats.plays import read_plays

ANN, BO = {"playerRefId": 1}, {"playerRefId": 2}
WON = {"winner": True}


def bg_stats(*plays, people=(), **game):
    file = {
        "games": [{"id": 1, "name": "Fog", **game}],
        "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}, *people],
        "plays": [{"gameRefId": 1, **play} for play in plays],
    }
    return read_plays(json.dumps(file).encode()).plays


def play_of(*scores, **more):
    return {"playerScores": scores, **more}


def one_team(*marks):
    return play_of(*({**who, "team": "0", **dict(marks)} for who in (ANN, BO)), usesTeams=True)


def result(play):
    return play.is_cooperative, [player.winner for player in play.players]


@pytest.mark.parametrize(
    ("setting", "game_is_cooperative", "expected"),
    [
        (0, True, (True, [False, False])),
        (0, False, (False, [None, None])),
        (9, False, (True, [False, False])),
        (11, False, (True, [False, False])),
        (1, True, (False, [None, None])),
    ],
)
def test_a_plays_own_scoring_comes_before_its_games(setting, game_is_cooperative, expected):
    (play,) = bg_stats(play_of(ANN, BO, scoringSetting=setting), cooperative=game_is_cooperative)
    assert result(play) == expected


def test_one_team_alone_is_no_lost_cooperative_game():
    (play,) = bg_stats(one_team())
    assert result(play) == (False, [None, None])


def test_one_team_loses_a_game_that_one_team_has_won():
    won, lost = bg_stats(one_team(("winner", True)), one_team())
    assert (result(won), result(lost)) == ((True, [True, True]), (True, [False, False]))


def test_a_solo_play_without_a_win_was_lost():
    plays = bg_stats(play_of(ANN | WON), play_of(ANN))
    assert [result(play)[1] for play in plays] == [[True], [False]]


@pytest.mark.parametrize(
    ("on_score", "on_person"),
    [
        ({"metaData": '{"scoreUuid":"a","isNpc":1}'}, {}),
        ({}, {"metaData": '{"isNpc": true}'}),
        ({}, {"metaData": {"isNpc": 1}}),
        ({"isNpc": True}, {}),
    ],
)
def test_a_non_player_takes_no_seat_but_can_beat_the_players(on_score, on_person):
    automa = {"playerRefId": 3, "score": "41", **WON, **on_score}
    (play,) = bg_stats(play_of(ANN, automa, BO), people=[{"id": 3, "name": "Automa", **on_person}])
    assert [(one.name, one.winner) for one in play.players] == [("Ann", False), ("Bo", False)]
    assert play.notes == "Non-players: Automa 41 (won)"


def test_an_ignored_play_keeps_its_figures_only_as_words():
    scores = ANN | WON | {"score": "12"}, BO | {"score": "9"}
    (play,) = bg_stats(play_of(*scores, ignored=True, durationMin=40, rounds=3))
    assert [(one.name, one.score, one.winner) for one in play.players] == [
        ("Ann", None, None),
        ("Bo", None, None),
    ]
    assert (play.minutes, play.measures) == (None, {})
    assert "Ann 12 (won); Bo 9; 3 rounds; 40 minutes" in play.notes


def bgg(*entries):
    plays = "".join(
        f'<play id="{number}" quantity="{quantity}" {marks}><item name="Fog"/><players>'
        + "".join(f'<player name="P{n}" score="{n}" win="{win}"/>' for n, win in enumerate(wins, 1))
        + "</players></play>"
        for number, (quantity, marks, wins) in enumerate(entries, 1)
    )
    return read_plays(f"<plays>{plays}</plays>".encode()).plays


def test_every_play_of_an_incomplete_entry_is_incomplete():
    assert [play.is_abandoned for play in bgg((3, 'incomplete="1"', ""))] == [True] * 3


def test_a_win_that_is_not_to_count_is_only_in_the_notes():
    (play,) = bgg((1, 'nowinstats="1"', "10"))
    assert [(one.score, one.winner) for one in play.players] == [(1, None), (2, None)]
    assert play.notes.endswith("Won: P1")


def test_a_lone_player_lost_only_a_game_that_a_lone_player_has_won():
    assert result(bgg((1, "", "0"))[0])[1] == [None]
    plays = bgg((1, "", "1"), (1, "", "0"), (1, 'incomplete="1"', "0"), (1, 'nowinstats="1"', "0"))
    assert [result(play)[1] for play in plays] == [[True], [False], [None], [None]]


@pytest.mark.parametrize(
    "saved",
    [
        b"Unauthorized. See https://boardgamegeek.com/using_the_xml_api",
        b"<!DOCTYPE html><html><body>401<br></body></html>",
        b"<errors><error><message>No</message></error></errors>",
    ],
)
def test_what_the_api_sends_without_a_token_names_the_token(saved):
    with pytest.raises(Refusal, match="only with a token"):
        read_plays(saved)
