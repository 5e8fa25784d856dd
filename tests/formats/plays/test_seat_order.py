import json

import pytest

from designlab.formats.plays import read_plays
from designlab.formats.plays.log import cautions_about


def seating(text):
    (play,) = read_plays(text.encode()).plays
    return [player.name for player in play.players], play.seat_order_known


def bg_stats(*scores):
    people = [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]
    seats = [{"playerRefId": number, **score} for number, score in enumerate(scores, 1)]
    return json.dumps({"games": [], "players": people, "plays": [{"playerScores": seats}]})


def board_game_geek(ann, bo):
    seats = f'<player name="Ann" startposition="{ann}"/><player name="Bo" startposition="{bo}"/>'
    return f'<plays><play id="1"><players>{seats}</players></play></plays>'


@pytest.mark.parametrize(
    "text",
    [
        'Players,Winner\n"Ann, Bo",Ann',
        "Player 1,Player 2,Winner\nAnn,Bo,Ann",
        "Player,Score,Position\nAnn,9,1\nBo,7,2",
        'Players,Winner,First player\n"Ann, Bo",Ann,',
        'Players,Winner,First player\n"Ann, Bo",Ann,Cy',
        "Player 1,Player 2,Winner,Seat order known\nAnn,Bo,Ann,no",
        bg_stats({"seatOrder": 0}, {"seatOrder": 0}),
        board_game_geek("", ""),
    ],
)
def test_a_list_of_names_is_no_seat_order(text):
    assert seating(text) == (["Ann", "Bo"], False)


@pytest.mark.parametrize(
    "text",
    [
        "Seat 1,Seat 2,Winner\nBo,Ann,Ann",
        'Players,Winner,First player\n"Ann, Bo",Ann,bo',
        "Player 1,Player 2,Winner,Who started?\nAnn,Bo,Ann,2",
        'Players,Winner,Turn order\n"Ann, Bo",Ann,Bo > Ann',
        "Player,Score,Seat\nAnn,9,2\nBo,7,1",
        "Player,Score,Went first\nAnn,9,\nBo,7,x",
        "Player 1,Player 2,Winner,Seat order known\nBo,Ann,Ann,yes",
        bg_stats({"seatOrder": 2}, {"seatOrder": 1}),
        bg_stats({}, {"startPlayer": True}),
        board_game_geek(2, 1),
    ],
)
def test_a_recorded_order_seats_the_players(text):
    assert seating(text) == (["Bo", "Ann"], True)


def test_scores_and_wins_move_with_their_players():
    (play,) = read_plays(b'Players,Scores,Winner,First player\n"Ann, Bo","9, 7",Ann,Bo').plays
    assert [(one.score, one.winner) for one in play.players] == [(7, False), (9, True)]


def test_the_preview_is_told_when_there_is_no_order():
    (caution,) = cautions_about(read_plays(b'Players,Winner\n"Ann, Bo",Ann').plays)
    assert "no seat order was recorded" in caution
