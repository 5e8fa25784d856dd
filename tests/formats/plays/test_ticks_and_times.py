"""Attendance ticks, dates in three columns, lengths with no unit, and what programs write."""

from datetime import date

import pytest

from tests.formats.plays.test_log_shapes import read, told

SURE = {
    "Game,Ann,Bo,Cy,Winner\n1,x,x,,Bo\n2,,✓,✓,Cy": "Ann, Bo* | Bo, Cy*",
    "Game,Ann,Bo,Cy,Winner\n1,1,1,0,Bo\n2,0,1,1,Cy": "Ann, Bo* | Bo, Cy*",
    "Game,Players,Ann,Bo,Cy\n1,2,TRUE,TRUE,FALSE\n2,3,TRUE,TRUE,TRUE": "Ann, Bo | Ann, Bo, Cy",
    "Game,Players,Timer,Expansion\n1,3,yes,no\n2,3,yes,yes": "?, ?, ? | ?, ?, ?",
    "Game,Player,Outcome\n1,Red,Red wins\n1,Blue,Red wins": "Red*, Blue",
    "Game,Winner,Score,Loser,Score\n1,Ann,21,Bo,20\n2,Cy,9,Ann,4": "Ann 21*, Bo 20 | Cy 9*, Ann 4",
    "Game,Winner,Score,Runners-up\n1,Ann,2-0,Bo": "Ann 2*, Bo 0",
    "Game,Players,Winner\n1,Ann & Bo,Bo won": "Ann, Bo*",
    "player1_type,player2_type,winning_player\ngreedy,random,2": "?, ?*",
    "game,player_one_bot,player_two_bot,winner,best\n1,a,b,Two,b\n2,a,b,Draw,Draw": "?, ?* | ?, ?",
    "Year,Month,Day,Player,Score\n2026,3,1,Ann,4\n2026,3,1,Bo,5\n2026,4,1,Cy,6\n2026,4,1,Di,7": (
        "Ann 4, Bo 5 | Cy 6, Di 7"
    ),
}


@pytest.mark.parametrize(("text", "plays"), SURE.items())
def test_the_players_and_winners_are_found(text, plays):
    log = read(text)
    assert (told(log), list(log.mapped.questions)) == (plays, [])


def test_ticks_that_nothing_explains_are_asked_about():
    text = "Game,Ann,Bo,Cy\n1,x,x,\n2,,x,x"
    (question,) = read(text).mapped.questions
    logs = [read(text, roles=answer.choice.roles) for answer in question.answers]
    assert list(map(told, logs)) == ["Ann, Bo | Bo, Cy", "Ann*, Bo* | Bo*, Cy*", " | "]
    assert not any(log.mapped.questions for log in logs)


@pytest.mark.parametrize(
    "text",
    [
        "Year,Month,Day,Players\n2026,3,4,2\n2026,4,5,2",
        "Day,Month,Year,Players\n4th,March,2026,2\n5,Apr,,2",
        "Tag,Monat,Jahr,Spielerzahl\n4,3,26,2\n5,4,26,2",
        "Year,Month,Date,Players\n2026,3,2026-03-04,2\n2026,4,2026-04-05,2",
        "Timestamp,Players\n2026-03-04_22-24-26,2\n2026-04-05_09-00-01,2",
    ],
)
def test_dates_are_put_together(text):
    assert [play.date for play in read(text).plays] == [date(2026, 3, 4), date(2026, 4, 5)]


def test_small_lengths_with_no_unit_are_asked_about():
    text = "Players,Duration\n2,1.5\n3,2\n4,45 min"
    (question,) = read(text).mapped.questions
    assert question.text == "Is 1.5 under “Duration” in hours or in minutes?"
    logs = [read(text, roles=answer.choice.roles) for answer in question.answers]
    assert [[play.minutes for play in log.plays] for log in logs] == [[90, 120, 45], [1.5, 2, 45]]
    assert not any(log.mapped.questions for log in logs)
    assert not read(text.replace("Duration", "Minutes")).mapped.questions


def test_a_small_length_among_minutes_has_a_notice():
    assert "write 1.5h" in read("Players,Duration\n2,45\n3,1.5").notices[0]


def test_a_running_score_is_asked_about():
    text = "Round,Player 1,Player 2\nRound 1,0,46\nRound 2,55,46"
    (question,) = read(text).mapped.questions
    assert "one round of a play" in question.text
    assert not read(text, play_mark=question.answers[0].choice.play_mark).mapped.questions
