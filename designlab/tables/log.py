"""A table's stored log, and the game folded from it, which each process keeps between requests."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from uuid import UUID

from django.utils import timezone

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.patches import forget_patches
from designlab.tables import clock
from designlab.tables.changes import changing
from designlab.tables.models import Entry, Header, Table
from designlab.tables.results import write_result
from games.engine import Game

TABLES_KEPT = 100


@dataclass
class _Kept:
    lock: Lock = field(default_factory=Lock)
    game: Game | None = None
    rewordings: int = 0


# The most recently used is last.
_kept: dict[UUID, _Kept] = {}
_kept_lock = Lock()


@contextmanager
def reading(table: Table) -> Iterator[Game]:
    """The game so far. Other threads change it once the block is left."""
    kept = _kept_for(table)
    with kept.lock:
        yield _caught_up(kept, table)


@contextmanager
def appending(table: Table) -> Iterator[Game]:
    """Stores what the block adds to the game, or else forgets it. Use no outer transaction."""
    if not table.started_at:
        raise Refusal("The game has not started yet.")
    kept = _kept_for(table)
    with kept.lock:
        stored = None
        try:
            with changing(table):
                game = _caught_up(kept, table)
                stored = table.length
                clock.note_idle_time(table)
                yield game
                _store(table, game)
        except BaseException:
            if kept.game and stored is not None and len(kept.game) > stored:
                kept.game.roll_back(stored)
                table.refresh_from_db()
            raise


def begin_log(table: Table, game: Game) -> None:
    """Call it while `changing` the table."""
    Header.objects.create(table=table, document=json.dumps(game.header))
    table.started_at = timezone.now()
    _store(table, game)


def _store(table: Table, game: Game) -> None:
    # The last place is saved for the entry that ends the game.
    if len(game) > limits.TABLE_ENTRIES - (game.result is None):
        raise Refusal(
            f"A table holds at most {limits.TABLE_ENTRIES:,} entries. End this game, "
            "and start another table."
        )
    table.moved_at = now = timezone.now()
    Entry.objects.bulk_create(
        Entry(table=table, number=entry["n"], document=json.dumps(entry), created_at=now)
        for entry in game.entries(table.length)
    )
    for entry in game.entries(table.length):
        if entry["kind"] == "undo":
            forget_patches(table.playtest, from_entry=entry["input"]["from"])
    table.length = len(game)
    if table.finished_at and not game.result:
        clock.reopen(table)
        table.end_reason = ""
    if game.result or table.finished_at:
        table.finished_at = now if game.result else None
        write_result(table, game)


def _kept_for(table: Table) -> _Kept:
    with _kept_lock:
        kept = _kept[table.uuid] = _kept.pop(table.uuid, _Kept())
        if len(_kept) > TABLES_KEPT:
            del _kept[next(iter(_kept))]
        return kept


def _caught_up(kept: _Kept, table: Table) -> Game:
    if kept.game is None or kept.rewordings < table.rewordings:
        kept.rewordings = table.rewordings
        header = json.loads(Header.objects.get(table=table).document)
        kept.game = Game(header, _entries(table, 0), table.plugin)
    elif len(kept.game) < table.length:
        kept.game.catch_up(_entries(table, len(kept.game)))
    return kept.game


def _entries(table: Table, first: int) -> list[dict]:
    documents = table.entries.filter(number__gte=first).values_list("document", flat=True)
    return [json.loads(document) for document in documents]
