import datetime

import pytest
from django.db import OperationalError

from designlab import limits
from designlab.designs.content import Content
from designlab.errors import Refusal
from designlab.playtests.log.own_measures import add_measure, record_counts
from designlab.tables import bots, changes, log, play, room
from designlab.tables.models import Table
from designlab.tables.play import Tap
from games.engine import Action
from games.sheet.starters import STARTERS
from tests.factories import make_version
from tests.tables.helpers import fresh, next_move, play_on, started


def test_the_end_writes_the_playtest_and_undoing_it_takes_that_back(game, version):
    table, _ = started(game, version, options={"rounds": "1"})
    Table.objects.update(started_at=table.started_at - datetime.timedelta(hours=1))
    play_on(table)
    with log.reading(table) as played:
        result = played.result
    playtest = fresh(table).playtest
    assert (playtest.state, playtest.ending, playtest.source) == ("finished", "Played out", "table")
    assert (playtest.version, playtest.mode) == (version, "digital")
    assert playtest.options == {"rounds": "1"}
    assert playtest.measures.items() >= result.measures.items()
    assert 60 <= playtest.minutes < 70
    assert [(str(seat), seat.score, seat.won) for seat in playtest.seats.all()] == [
        (name, result.scores[n], n in result.winners) for n, name in enumerate(["Ana", "Ben"])
    ]

    with pytest.raises(Refusal, match="Only the host"):
        play.undo(table, Tap(1))
    play.undo(table, Tap(0), is_host=True)
    playtest = fresh(table).playtest
    assert (playtest.state, playtest.minutes, playtest.measures) == ("playing", None, {})
    assert [seat.won for seat in playtest.seats.all()] == [None, None]
    play_on(table)
    assert fresh(table).playtest.state == "finished"


@pytest.mark.parametrize(
    ("winners", "state", "won"),
    [([], "abandoned", [None, None]), (["1"], "finished", [False, True])],
)
def test_ending_early(game, version, winners, state, won):
    table, _ = started(game, version)
    play.end_early(table, Tap(0), winners)
    playtest = fresh(table).playtest
    assert (playtest.state, [seat.won for seat in playtest.seats.all()]) == (state, won)


def test_ending_a_versions_own_sheet_early_keeps_its_scores(game):
    sheet = STARTERS["role-playing"].text
    version = make_version(game, "2.0", content=Content(sheet=sheet))
    table, _ = started(game, version, mode="scorepad")
    with log.reading(table) as played:
        first_counters = [float(box.slots[0].value) for box in played.screen(0).seats]
    play.end_early(table, Tap(0))
    assert [seat.score for seat in table.playtest.seats.all()] == first_counters


def test_a_double_tap_counts_once_even_across_a_restart(game):
    table, _ = started(game)
    play.move(table, Tap(0, "key"), Action("roll_d6"))
    room._rooms.clear()
    play.move(fresh(table), Tap(0, "key"), Action("roll_d6"))
    assert table.entries.count() == 2


def test_simultaneous_moves_both_land(game, version):
    table, _ = started(game, version)
    with log.reading(table) as played:
        actions = [played.bot_action(seat) for seat in (0, 1)]
    for seat, stale in enumerate([fresh(table), fresh(table)]):
        play.move(stale, Tap(seat, f"key{seat}", seen=1), actions[seat])
    assert table.entries.count() == 3


def test_two_people_who_record_or_undo_the_same_thing_do_it_once(game):
    table, _ = started(game)
    points = Action("add_points", {"player": "0", "points": "5"})
    play.move(table, Tap(0, seen=1), points)
    with pytest.raises(Refusal, match="Someone else"):
        play.move(table, Tap(1, seen=1), points)
    play.move(table, Tap(1, seen=2), points)
    play.undo(table, Tap(0, seen=3))
    with pytest.raises(Refusal, match="Someone else"):
        play.undo(table, Tap(1, seen=3))
    with log.reading(table) as played:
        assert played.screen(0).seats[0].slots[0].value == "5"


def test_a_player_undoes_only_their_own_move(game, version):
    table, _ = started(game, version)
    play_on(table, 1)
    with pytest.raises(Refusal, match="Someone has moved"):
        play.undo(table, Tap(1))
    play.undo(table, Tap(0))
    assert next_move(table)[0] == 0


def test_a_move_that_cannot_be_stored_is_forgotten(game, version, monkeypatch):
    table, _ = started(game, version)
    with monkeypatch.context() as broken:
        broken.setattr(changes, "_announce", lambda table: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            play_on(table, 1)
    assert (next_move(table)[0], table.entries.count()) == (0, 1)


def test_a_kept_game_catches_up_with_another_process(game, version, django_assert_num_queries):
    table, _ = started(game, version)
    assert next_move(table)[0] == 0
    ours = room._rooms.pop(table.uuid)
    play_on(fresh(table), 1)
    room._rooms[table.uuid], table = ours, fresh(table)
    assert next_move(table)[0] == 1
    with django_assert_num_queries(0):
        next_move(table)


def test_a_full_log_refuses_moves_but_can_be_ended(game, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ENTRIES", 3)
    table, _ = started(game)
    play.move(table, Tap(0), Action("roll_d6"))
    with pytest.raises(Refusal, match="at most 3 entries"):
        play.move(table, Tap(0), Action("roll_d6"))
    play.end_early(table, Tap(0))
    assert table.entries.count() == 3


def test_the_log_names_nobody(game):
    table, _ = started(game, names=["Anastasia", "Benedict"])
    play.move(table, Tap(0), Action("add_points", {"player": "1", "points": "5"}))
    stored = table.header.document + "".join(entry.document for entry in table.entries.all())
    assert "scores 5" in stored
    assert "Benedict" not in stored


def test_a_bot_waits_out_its_pause_then_moves_once(game, version, settings):
    table, _ = started(game, version, names=["Ana"], seats=2)
    settings.BOT_SECONDS = 900
    assert bots.take_turn(table) > 100
    assert table.entries.count() == 1
    settings.BOT_SECONDS = 0
    assert [bots.take_turn(table), bots.take_turn(table)] == [0, None]
    assert table.entries.count() == 2


def test_a_designers_own_measure_outlasts_the_tables_ending(game, version):
    table, _ = started(game, version)
    add_measure(game, "Laughs", "number")
    record_counts(fresh(table).playtest, {"laughs": 4})
    play_on(table)
    measures = fresh(table).playtest.measures
    assert measures["laughs"] == 4
    assert len(measures) > 1


def test_bots_try_again_when_the_database_is_away(game, version, monkeypatch):
    def fail(table):
        raise OperationalError

    table, _ = started(game, version, names=["Ana"], seats=2)
    monkeypatch.setattr(bots, "_due", {})
    monkeypatch.setattr(bots, "close_old_connections", lambda: None)
    monkeypatch.setattr(bots, "take_turn", fail)
    bots._attend(table.pk)
    assert list(bots._due) == [table.pk]
