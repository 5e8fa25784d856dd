"""Reading a table's log, and adding to it.

Referees and bots think on a copy of the game, outside any transaction, so a slow one holds up only
its own table. What they add is stored only if the table has not changed meanwhile.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from django.utils import timezone

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.patches.making import forget_patches
from designlab.tables import clock
from designlab.tables.changes import Overtaken, bring_up_to_date, changing, store_moves
from designlab.tables.models import Entry, Header, Table
from designlab.tables.results import write_result
from designlab.tables.room import room_of
from games.engine import Game

TRIES = 10

Given = ParamSpec("Given")
Result = TypeVar("Result")
Write = Callable[[], object]


@contextmanager
def reading(table: Table) -> Iterator[Game]:
    """The game so far. Other threads change it once the block is left."""
    room = room_of(table)
    with room.lock:
        yield room.game(table)


@contextmanager
def appending(table: Table, writes: Sequence[Write] = ()) -> Iterator[Game]:
    """Stores what the block adds to the game, or raises `Overtaken`. Use no outer transaction.

    The block must write nothing itself. What it puts in `writes` is run with the storing.
    """
    if not table.started_at:
        raise Refusal("The game has not started yet.")
    room = room_of(table)
    with room.turn:
        bring_up_to_date(table)
        with room.lock:
            game = room.game(table).copy()
        revision, is_running = table.revision, room.clock(table).is_running
        yield game
        # The last place is saved for the entry that ends the game.
        if len(game) > limits.TABLE_ENTRIES - (game.result is None):
            raise Refusal(
                f"A table holds at most {limits.TABLE_ENTRIES:,} entries. End this game, "
                "and start another table."
            )
        added = game.entries(table.length)
        only_moves = all(entry["kind"] == "move" for entry in added)
        if only_moves and is_running and not (writes or game.result):
            store_moves(table, [json.dumps(entry) for entry in added])
        else:
            try:
                with changing(table, revision):
                    _store(table, game, added, writes)
            except BaseException:
                table.refresh_from_db()
                raise
        room.keep(table, game)


def until_stored(act: Callable[Given, Result]) -> Callable[Given, Result]:
    """Does it all again, on the table as it is by then, whenever it is `Overtaken`."""

    @wraps(act)
    def trying(*arguments: Given.args, **named: Given.kwargs) -> Result:
        for _ in range(TRIES):
            with suppress(Overtaken):
                return act(*arguments, **named)
        raise Refusal("The table keeps changing. Check it, then try again.")

    return trying


def begin_log(table: Table, game: Game) -> None:
    """Call it while `changing` the table."""
    Header.objects.create(table=table, document=json.dumps(game.header))
    table.started_at = timezone.now()
    _store(table, game, game.entries())


def _store(table: Table, game: Game, added: list[dict], writes: Sequence[Write] = ()) -> None:
    clock.note_idle_time(table)
    # The first move ends the teaching, so that nobody has to remember the clock.
    if any(entry["kind"] == "move" for entry in added) and clock.clock_of(table).is_teaching:
        clock.begin_stretch(table, clock.PLAYING)
    for write in writes:
        write()
    table.moved_at = now = timezone.now()
    Entry.objects.bulk_create(
        Entry(table=table, number=entry["n"], document=json.dumps(entry), created_at=now)
        for entry in added
    )
    for entry in added:
        if entry["kind"] == "undo":
            forget_patches(table.playtest, from_entry=entry["input"]["from"])
    table.length = len(game)
    if table.finished_at and not game.result:
        clock.reopen(table)
        table.end_reason = ""
    if game.result or table.finished_at:
        table.finished_at = now if game.result else None
        # It may have been read when a page was opened, hours ago.
        table.playtest.refresh_from_db()
        write_result(table, game)
