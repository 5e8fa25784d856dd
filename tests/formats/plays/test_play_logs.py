from datetime import date

import pytest

from designlab.errors import Refusal
from designlab.formats.plays import read_plays
from designlab.formats.plays.log import cautions_about
from designlab.formats.spreadsheets.writing import write_xlsx
from tests.formats.plays.logs import BG_STATS, BOARD_GAME_GEEK, SPREADSHEET


def seats(play):
    return [(player.name, player.score, player.winner) for player in play.players]


def test_bg_stats_gives_sums_seat_order_and_unknowns():
    log = read_plays(BG_STATS)
    first, lost, alone = log.plays
    assert log.games == {"Lantern Moths": 2, "Fog": 1}
    assert seats(first) == [("Bo", 13.5, False), ("Ann", 29, True)]
    assert (first.date, first.minutes, first.measures) == (date(2025, 3, 1), 34, {"rounds": 3})
    assert "Ann 20+6.+3+" in first.notes
    assert seats(lost) == [("", None, False)] * 2
    assert (lost.minutes, lost.is_cooperative, lost.players[0].team) == (None, True, "")
    assert seats(alone) == [("Ann", None, False)]
    assert "example.org" not in repr(log)


def test_board_game_geek_counts_repeats_without_copying_their_result():
    log = read_plays(BOARD_GAME_GEEK)
    assert [len(play.players) for play in log.plays] == [2, 0, 0, 0]
    assert len({play.key for play in log.plays}) == 4
    assert seats(log.plays[0]) == [("ann", None, True), ("Bo", 18, False)]
    assert log.plays[0].notes == "Close.\nScores as written: ann Decisive"
    last = log.plays[-1]
    assert (last.date, last.minutes, last.is_abandoned) == (None, None, True)
    assert "2 of 104" in log.notices[0]
    assert "no seat order" in cautions_about(log.plays)[0]


def test_a_spreadsheet_keeps_its_own_columns():
    first, second = read_plays(SPREADSHEET).plays
    assert (first.version, first.measures, first.notes) == ("1.0", {"rounds": 6}, "Slow start")
    assert (second.minutes, seats(second)) == (65, [("Bo", 7, True), ("Ann", 7, True)])


@pytest.mark.parametrize(
    "text",
    [
        "Date;Players;Scores;Winner\n2025-03-01;Ann, Bo;12-9;ann",
        'Date,Players,Winner\n2025-03-01,"Ann (12), Bo (9)",Ann',
        'Date,Scores,Winner\n2025-03-01,"Ann 12, Bo 9",Seat 1',
        "Date,Player 1,Score 1,P2,P2 score,Player 3,Winner\n2025-03-01,Ann,12,Bo,9,,Ann",
        "Date,Player,Score,Won\n2025-03-01,Ann,12,yes\n,Bo,9,",
        "Date,Players,Ann,Bo,Winner\n2025-03-01,Ann and Bo,12,9,Ann",
        "My log\n\nDate,Players,Scores,Winner\n2025-03-01,Ann/Bo,12/9,Ann\nTotal,,21,",
    ],
)
def test_every_layout_gives_the_same_play(text):
    (play,) = read_plays(text.encode()).plays
    assert (play.date, seats(play)) == (date(2025, 3, 1), [("Ann", 12, True), ("Bo", 9, False)])


def test_a_workbook_with_a_two_row_header_and_unnamed_seats():
    sessions = [
        ["Date", "#P", "Players", "Game Version", "Outcome", "Timings (min)", "", "Total"],
        ["Date", "#P", "Players", "Game Version", "Outcome", "Rules", "Round 1", "Total"],
        ["2025-03-01", 3, "Ann", "18.00", "Lost - too loud", 20, 30, 50],
        ["2025-03-02", 1, "Bo", "", "Won", "", "", "#VALUE!"],
    ]
    rounds = [["Date", "Round", "Notes"], ["2025-03-01", 1, "Quiet"]]
    first, second = read_plays(write_xlsx([("Rounds", rounds), ("Sessions", sessions)])).plays
    assert (first.version, first.minutes, first.ending) == ("18", 50, "Lost - too loud")
    assert seats(first) == [("Ann", None, None), ("", None, None), ("", None, None)]
    assert (second.minutes, seats(second)) == (None, [("Bo", None, True)])


@pytest.mark.parametrize(
    ("header", "cell", "minutes"),
    [("Length (hours)", "1.5", 90), ("Duration", "1:15", 75), ("Time", "19:30", None)],
)
def test_lengths_follow_their_unit(header, cell, minutes):
    assert (
        read_plays(f"Date,Players,{header}\n2025-03-01,Ann,{cell}".encode()).plays[0].minutes
        == minutes
    )


def test_cells_that_fit_no_player_are_kept_and_reported():
    (play,) = read_plays(b'Date,Players,Scores,Winner\nspring,"Ann, Bo","1, 2, 3",Cy').plays
    assert seats(play) == [("Ann", None, None), ("Bo", None, None)]
    assert play.notes == "Date: spring\nScores: 1, 2, 3\nWinner: Cy"
    assert sum("could not be read" in caution for caution in cautions_about([play])) == 3


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (BG_STATS[:200], "damaged"),
        (b'{"cards": []}', "not a BG Stats"),
        (BOARD_GAME_GEEK[:200], "damaged"),
        (b"<div>Invalid object or user</div>", "not BoardGameGeek"),
        (b'<plays total="0"/>', "no plays"),
        (b'<plays><play id="1" quantity="99999999"/></plays>', "at most"),
        (b"Date,Players\n2025-03-01,5000", "Row 2"),
    ],
)
def test_other_files_are_refused_with_the_cause(data, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_plays(data)
