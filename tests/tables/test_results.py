"""What a table's ending records about bots, and about playing together."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from msgspec.structs import replace

from designlab.playtests.models import Playtest, Seat
from designlab.tables import bots, log, play, swapping
from designlab.tables.play import Tap
from games.engine import Action, installed
from games.sheet.starters import STARTERS
from tests.factories import make_content, make_version
from tests.tables.helpers import fresh, next_move, started


def migrate():
    migration = import_module("designlab.tables.migrations.0002_bot_moves_and_cooperative_games")
    migration.mend_tables(apps, SimpleNamespace(connection=connection))


def with_a_stand_in(game, version, settings, *, comes_back):
    """Two rounds. A bot plays Ben's first, and his second unless he comes back."""
    settings.BOT_SECONDS = 0
    table, (_, ben) = started(game, version)
    swapping.hand_to_bot(table, ben.seat)
    bots.take_turn(table)
    if comes_back:
        swapping.take_back(table, ben.seat)
    while not table.finished_at:
        if bots.take_turn(table) is None:
            seat, action = next_move(table)
            play.move(table, Tap(seat, f"key {table.length}"), action)
    return table


def seats_of(table):
    return list(table.playtest.seats.values_list("is_bot", "bot_moves"))


@pytest.mark.parametrize(("comes_back", "moves"), [(True, 1), (False, 2)])
def test_a_stand_ins_moves_are_counted_in_a_seat_that_stays_the_persons(
    game, version, settings, comes_back, moves
):
    table = with_a_stand_in(game, version, settings, comes_back=comes_back)
    assert seats_of(table) == [(False, 0), (False, moves)]
    assert table.playtest.feedback_links.filter(seat__number=2).exists()
    assert fresh(table).playtest.measures["minutes_waiting"][1] is None

    play.undo(table, Tap(0), is_host=True)
    assert seats_of(table) == [(False, 0), (not comes_back, 0)]


def test_an_older_tables_stand_in_is_told_from_its_log(game, version, settings):
    table = with_a_stand_in(game, version, settings, comes_back=False)
    Seat.objects.filter(number=2).update(is_bot=True, bot_moves=0)
    for row in table.entries.all():
        row.document = json.dumps(
            {k: v for k, v in json.loads(row.document).items() if k != "by_bot"}
        )
        row.save()
    migrate()
    assert seats_of(table) == [(False, 0), (False, 2)]


@pytest.mark.parametrize(
    ("starter", "action", "is_cooperative"),
    [
        (None, Action("finish", {"how": "everyone"}), True),
        (None, Action("finish", {"how": "nobody"}), True),
        (None, Action("name_winners", {"winners": [0, 1]}), False),
        ("co-operative", Action("by-hand-finish", {"how": "overrun"}), True),
        ("co-operative", Action("by-hand-name-winners", {"winners": [0]}), False),
        ("teams", Action("by-hand-finish", {"how": "nobody.wins"}), False),
    ],
)
def test_a_sheet_says_whether_they_played_together_now_and_in_older_rows(
    game, starter, action, is_cooperative
):
    files = starter and STARTERS[starter].files
    content = files and replace(make_content(parameters=files.parameters), sheet=files.text)
    version = content and make_version(game, "2.0", content=content)
    table, _ = started(game, version, mode="scorepad", names=["Ana", "Ben", "Cy", "Di"])
    with log.reading(table) as played:
        window = next(each.window for each in played.offers(0) if each.verb == action.verb)
    play.move(table, Tap(0), replace(action, window=window))
    playtest = fresh(table).playtest
    assert playtest.is_cooperative is is_cooperative

    older = {name: fact for name, fact in playtest.table_result.items() if name != "cooperative"}
    Playtest.objects.update(is_cooperative=False, table_result=older)
    migrate()
    mended = fresh(table).playtest
    assert (mended.is_cooperative, mended.table_result) == (is_cooperative, playtest.table_result)


def test_the_samples_that_are_won_together_say_so():
    together = {
        key
        for key, plugin in installed().plugins.items()
        if all(mode.is_cooperative("") for mode in plugin.modes.values())
    }
    assert together == {"honey-heist", "trial-of-the-taming"}
