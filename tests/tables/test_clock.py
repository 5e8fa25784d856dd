from datetime import timedelta

import pytest
from django.utils import timezone

from designlab.errors import Refusal
from designlab.tables import bots, log, play, starting
from designlab.tables.clock import clock_of, set_clock
from designlab.tables.play import Tap
from games.engine import Action
from tests.tables.helpers import fresh, lobby, play_on, started


@pytest.fixture
def wait(monkeypatch):
    """Time passes only when the test says so."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def pass_time(**length):
        now[0] += timedelta(**length)

    return pass_time


def test_the_playtests_minutes_are_play_alone(game, wait):
    table, _ = lobby(game)
    starting.begin(table, teach=True)
    wait(minutes=10)
    play.move(table, Tap(0), Action("roll_d6"))
    for length in (timedelta(minutes=4), timedelta(days=7)):
        wait(minutes=15)
        set_clock(table, "paused")
        wait(seconds=length.total_seconds())
        set_clock(table, "playing")
    play.move(table, Tap(0), Action("roll_d6"))
    play.end_early(table, Tap(0))
    playtest = fresh(table).playtest
    assert playtest.minutes == 30
    assert playtest.measures == {"minutes_teaching": 10, "minutes_paused": 4, "sittings": 2}
    with log.reading(table) as played:
        assert [entry.get("seconds") for entry in played.entries(1)] == [0, 1800, None]


def test_a_table_left_overnight_was_paused_at_its_last_move(game, wait):
    table, _ = started(game)
    wait(minutes=20)
    play.move(table, Tap(0), Action("roll_d6"))
    wait(hours=14)
    assert clock_of(table).is_paused
    play.end_early(table, Tap(0))
    assert fresh(table).playtest.minutes == 20


def test_the_time_before_an_ending_is_undone_is_no_play(game, wait):
    table, _ = started(game)
    wait(minutes=5)
    play.end_early(table, Tap(0), reason="Out of time")
    assert fresh(table).end_reason == "Out of time"
    wait(minutes=50)
    play.undo(table, Tap(0), is_host=True)
    wait(minutes=1)
    assert (clock_of(table).seconds, fresh(table).end_reason) == (360, "")


def test_a_pause_stops_people_and_bots_but_not_the_retry_of_a_stored_tap(game, version, settings):
    settings.BOT_SECONDS = 0
    table, _ = started(game, version, seats=3)
    with log.reading(table) as played:
        anas, bens = played.bot_action(0), played.bot_action(1)
    play.move(table, Tap(0, "key"), anas)
    set_clock(table, "paused")
    play.move(table, Tap(0, "key"), anas)
    with pytest.raises(Refusal, match="paused"):
        play.move(table, Tap(1), bens)
    assert (bots.take_turn(table), table.entries.count()) == (None, 2)
    set_clock(table, "playing")
    assert (bots.take_turn(table), table.entries.count()) == (0, 3)


def test_each_seats_turns_and_waits_are_measured_through_an_undo(game, version, wait):
    table, _ = started(game, version, options={"rounds": "1"})
    wait(seconds=30)
    play_on(table, 1)
    wait(seconds=60)
    play.undo(table, Tap(0))
    wait(seconds=10)
    play_on(table, 1)
    set_clock(table, "paused")
    wait(minutes=9)
    set_clock(table, "playing")
    wait(seconds=120)
    play_on(table)
    measures = fresh(table).playtest.measures
    assert measures["seconds_per_turn"] == [20, 220]
    assert measures["minutes_waiting"] == [3, 0]
    assert measures["longest_wait_in_seconds"] == [120, 0]


def test_the_sheet_times_turns_when_the_table_passes_them(game, wait):
    table, _ = started(game)
    wait(seconds=40)
    play.move(table, Tap(0), Action("next_turn", window="1.0"))
    wait(seconds=15)
    play.move(table, Tap(0), Action("add_points", {"player": "1", "points": "2.5"}))
    play.end_early(table, Tap(0))
    playtest = fresh(table).playtest
    assert playtest.measures["seconds_per_turn"] == [40, 15]
    assert [seat.score for seat in playtest.seats.all()] == [None, 2.5]
