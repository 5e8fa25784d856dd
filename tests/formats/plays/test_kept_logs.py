"""Logs that programs write, score pads, and headers that mean something else than they say."""

from datetime import date

import pytest

from designlab.formats.plays.from_zero import FROM_ZERO
from tests.formats.plays.test_log_shapes import read, told

SURE = {
    "game,winner,p0_score,p1_score\n1,0,9,4\n2,1,3,8": "? 9*, ? 4 | ? 3, ? 8*",
    "game,winner,player_0,player_1\n1,player_1,Ann,Bo": "Ann, Bo*",
    "seed,players,winner\n1,3,0\n2,3,2": "?*, ?, ? | ?, ?, ?*",
    "game,players,scores,winner\n1,\"['Ann', 'Bo']\",\"[12,9]\",Ann": "Ann 12*, Bo 9",
    "game,scores,winner\n1,\"{'Ann': 12, 'Bo': 9}\",Bo": "Ann 12, Bo 9*",
    "Game,P1,P2\n1,Ann,Bo\n,12,9\n2,Bo,Cy\n,3,8": "Ann 12, Bo 9 | Bo 3, Cy 8",
    "P1,P2,P1 deck,P2 deck,Winner\nAnn (3),Bo (9),Elves,Orcs,Orcs": "Ann 3, Bo 9*",
    'Game,Winner,Other players\n1,Ann,"Bo, Cy"': "Ann*, Bo, Cy",
    'Game,Good,Evil,Winner\n1,"Ann, Bo",Cy,Good\n2,Cy,"Ann, Bo",Good': (
        "Ann*, Bo*, Cy | Cy*, Ann, Bo"
    ),
    # Here 0 is a draw.
    "seed,players,winner\n1,2,0\n2,2,2": "?, ? | ?, ?*",
    "Game,Player 1,Player 2,Winner\n1,Ann,Bo,0\n2,Ann,Bo,1": "Ann, Bo | Ann*, Bo",
    "Player A,Player B,Score 1,Score 2\nAnn,Bo,3,4": "Ann 3, Bo 4",
    "Game,White,Black,Winner\n1,Ann,Bo,Black\n2,Bo,Ann,White": "Ann, Bo* | Bo*, Ann",
    "Game,Cats,Birds,Mice,Winner\n1,Ann,,Bo,Mice\n2,Bo,Ann,,Birds": "Ann, Bo* | Bo, Ann*",
    "Game,Ann,Bo,Cy\n1,W,L,L\n2,,L,W": "Ann*, Bo, Cy | Bo, Cy*",
    ",Ann,Bo\nBirds,30,41\nEggs,14,10\nTotal,44,51": "Ann 44, Bo 51",
    "Round,Ann,Bo\n1,3,5\n2,4,1\nTotal,7,6": "Ann 7, Bo 6",
    "Game 1,2026-03-01\nPlayer,Score\nAnn,1\nBo,2\n\nGame 2,2026-03-02\nPlayer,Score\nAnn,3\nC,4": (
        "Ann 1, Bo 2 | Ann 3, C 4"
    ),
    "Player,Points,Total score\nAnn,3,54\nBo,1,40": "Ann 54, Bo 40",
    "p1 username,p1 name,p1 score,p2 username,p2 name,p2 score\nannie,Ann,10,,Bo,7": "Ann 10, Bo 7",
    '{"plays": [{"players": [{"name": "Ann", "score": 1}, {"name": "Bo", "score": 2}]},'
    '{"players": [{"name": "Cy", "score": 3}]}]}': "Ann 1, Bo 2 | Cy 3",
}


@pytest.mark.parametrize("text", SURE)
def test_a_log_is_read_without_a_question(text):
    log = read(text)
    assert (told(log), log.mapped.questions) == (SURE[text], ())


def test_a_notice_says_when_seats_were_counted_from_zero():
    assert FROM_ZERO in read("seed,players,winner\n1,3,0\n2,3,2").notices
    assert FROM_ZERO not in read("seed,players,winner\n1,3,1\n2,3,2").notices


@pytest.mark.parametrize(
    ("header", "cell", "minutes"),
    [
        ("Time", "10:30", None),
        ("Time", "1:30", 90),
        ("Length", "12:30", None),
        ("Length (turns)", "12", None),
    ],
)
def test_only_a_length_is_read_as_one(header, cell, minutes):
    (play,) = read(f"Day,Date,Players,{header}\nSun,2026-03-01,2,{cell}").plays
    assert (play.date, play.minutes) == (date(2026, 3, 1), minutes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player,Wins,Points\nAnn,6,44\nBo,4,39", "sum up several plays"),
        ("Players,Games,P1 wins,P2 wins\n2,100,54,46", "sum up several plays"),
        ("Game,Date,Mine,Theirs\n1,2026-03-01,Elves,Orcs\n2,2026-03-02,Orcs,Elves", "same names"),
    ],
)
def test_a_doubt_is_asked_about_until_it_is_answered(text, cause):
    (question,) = read(text).mapped.questions
    assert cause in question.text
    choice = question.answers[0].choice
    assert not read(text, roles=choice.roles, play_mark=choice.play_mark).mapped.questions
