"""A referee or a bot that takes its time holds up no other table, and stores nothing stale."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from django.db import connection, connections

from designlab.errors import Refusal
from designlab.playtests.patches.making import Target
from designlab.tables import bots, clock, edits, log, play, room, seating, starting
from designlab.tables.next_table import play_again
from designlab.tables.play import Tap
from games.engine import Action, Game
from tests.games.engine.high_card import HighCard
from tests.tables.helpers import fresh, lobby, log_of, next_move, play_on, started

PATIENCE_SECONDS = 60

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def stuck_in(monkeypatch, kind, method, act):
    """Runs `act` on another thread, which stays in its first call of that method for the block."""
    began, may_go_on, real = Event(), Event(), getattr(kind, method)

    def slowly(*arguments, **named):
        if not began.is_set():
            began.is_in_a_transaction = connection.in_atomic_block
            began.set()
            assert may_go_on.wait(PATIENCE_SECONDS)
        return real(*arguments, **named)

    monkeypatch.setattr(kind, method, slowly)
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(act)
        thread.submit(connections.close_all)
        try:
            assert began.wait(PATIENCE_SECONDS)
            assert not began.is_in_a_transaction
            yield job
        finally:
            may_go_on.set()


def test_a_slow_move_holds_up_no_other_table_and_no_reader(game, version, monkeypatch):
    (slow, _), (other, _) = started(game, version), started(game)
    with stuck_in(monkeypatch, HighCard, "apply", lambda: play_on(fresh(slow), 1)) as job:
        play.move(other, Tap(0), Action("roll_d6"))
        assert (other.entries.count(), slow.entries.count()) == (2, 1)
        assert next_move(slow)[0] == 0
    job.result()
    assert next_move(fresh(slow))[0] == 1


def test_a_move_that_another_process_overtakes_is_made_after_it(game, version, monkeypatch):
    table, _ = started(game, version)
    with stuck_in(monkeypatch, HighCard, "apply", lambda: play_on(fresh(table), 1)) as job:
        monkeypatch.setattr(room, "_rooms", {})
        with play.playing(table) as played:
            played.submit(1, played.bot_action(1))
    job.result()
    assert table.entries.count() == fresh(table).length == 3
    assert any("has the high card" in line for line in log_of(fresh(table)))


def test_a_pause_during_a_slow_move_refuses_it(game, version, monkeypatch):
    table, _ = started(game, version)
    with stuck_in(monkeypatch, HighCard, "apply", lambda: play_on(fresh(table), 1)) as job:
        clock.set_clock(table, clock.PAUSED)
    with pytest.raises(Refusal, match="paused"):
        job.result()
    assert table.entries.count() == 1


def test_a_patch_that_is_overtaken_is_stored_once(game, version, monkeypatch):
    table, _ = started(game, version)

    def patch():
        edits.patch_table(fresh(table), Tap(0), Target(), "No peeking")

    with stuck_in(monkeypatch, Game, "edit", patch) as job:
        clock.set_clock(table, clock.PAUSED)
    job.result()
    assert [each.entry for each in table.playtest.patches.all()] == [1]


def test_a_slow_bot_does_not_move_once_the_table_is_paused(game, version, monkeypatch, settings):
    settings.BOT_SECONDS = 0
    table, _ = started(game, version, names=["Ana"], seats=2)
    with stuck_in(monkeypatch, Game, "bot_move", lambda: bots.take_turn(fresh(table))) as job:
        clock.set_clock(table, clock.PAUSED)
    assert (job.result(), bots.take_turn(fresh(table)), table.entries.count()) == (0, None, 1)


def test_a_slow_deal_is_made_again_for_a_seat_that_is_added(game, version, monkeypatch):
    table, _ = lobby(game, version)
    with stuck_in(monkeypatch, HighCard, "setup", lambda: starting.begin(fresh(table))) as job:
        seating.add_seat(table)
    job.result()
    with log.reading(fresh(table)) as played:
        assert played.rules.players == 3


def test_a_slow_trial_deal_holds_up_no_table(game, version, monkeypatch):
    other, _ = started(game)
    with stuck_in(monkeypatch, HighCard, "setup", lambda: lobby(game, version)) as job:
        play.move(other, Tap(0), Action("roll_d6"))
    assert job.result()[0].playtest.version == version


def test_a_slow_deal_for_playing_again_gives_way_to_a_second_tap(game, version, monkeypatch):
    table, _ = started(game, version)
    play_on(table)
    with stuck_in(monkeypatch, HighCard, "setup", lambda: play_again(fresh(table))) as job:
        second = play_again(fresh(table))
    assert (job.result(), game.playtests.count()) == (second, 2)


def test_a_table_whose_bot_is_thinking_is_passed_over(monkeypatch):
    monkeypatch.setattr(bots, "_due", {1: 0, 2: 1})
    monkeypatch.setattr(bots, "_attended", {1})
    assert (bots._next_due(), list(bots._due)) == (2, [1])
