"""Changing a table's row, and telling its watchers: in other processes too, on PostgreSQL."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from threading import Lock, Thread

from django.db import connection, transaction
from django.utils import timezone

from designlab.tables.models import Table

CHANNEL = "designlab_tables"
RECONNECT_SECONDS = 2
MOVING = [
    "revision",
    "length",
    "rewordings",
    "started_at",
    "moved_at",
    "finished_at",
    "end_reason",
    "is_watched",
]

# Called when the table has changed, or may have.
Watcher = Callable[[], object]

_watchers: dict[int, set[Watcher]] = {}
_watchers_lock = Lock()
# SQLite's writers wait by sleeping for longer and longer, and a lock wakes the next at once.
_sqlite_turn = Lock()
logger = logging.getLogger(__name__)


class Overtaken(Exception):
    """The table has changed since it was read, so nothing was stored."""


@contextmanager
def changing(table: Table, seen: int | None = None) -> Iterator[None]:
    """One change at a time: lock and refresh the table, then save it and tell its pages.

    `seen` is the revision that the change was worked out from, if it rests on one.
    """
    with transaction.atomic():
        table.refresh_from_db(fields=MOVING, from_queryset=Table.objects.select_for_update())
        if seen not in (None, table.revision):
            raise Overtaken
        length = table.length
        yield
        table.revision += table.length - length + 1
        table.save(update_fields=MOVING)
        _announce(table)


def store_moves(table: Table, documents: list[str]) -> None:
    """For moves that change nothing but the log. Plain SQL, because there are so many."""
    now, length = timezone.now(), table.length + len(documents)
    revision, stamp = table.arrangement + length, connection.ops.adapt_datetimefield_value(now)
    turn = _sqlite_turn if connection.vendor == "sqlite" else nullcontext()
    with turn, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            "UPDATE tables_table SET revision = %s, length = %s, moved_at = %s"
            " WHERE id = %s AND revision = %s",
            [revision, length, stamp, table.pk, table.revision],
        )
        if not cursor.rowcount:
            raise Overtaken
        cursor.executemany(
            "INSERT INTO tables_entry (table_id, number, document, created_at)"
            " VALUES (%s, %s, %s, %s)",
            [(table.pk, n, document, stamp) for n, document in enumerate(documents, table.length)],
        )
        _announce(table)
    table.revision, table.length, table.moved_at = revision, length, now


def bring_up_to_date(table: Table) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision FROM tables_table WHERE id = %s", [table.pk])
        if cursor.fetchone() != (table.revision,):
            table.refresh_from_db(fields=MOVING)


def _announce(table: Table) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(table.pk)])
    else:
        transaction.on_commit(partial(_tell, table.pk))


@contextmanager
def watching(table_id: int, watcher: Watcher) -> Iterator[None]:
    """The watcher is called on other threads, and must not block."""
    with _watchers_lock:
        _watchers.setdefault(table_id, set()).add(watcher)
        if connection.vendor == "postgresql":
            _start_listener()
    try:
        yield
    finally:
        with _watchers_lock:
            _watchers[table_id].discard(watcher)
            if not _watchers[table_id]:
                del _watchers[table_id]


def wake_all() -> None:
    with _watchers_lock:
        table_ids = list(_watchers)
    for table_id in table_ids:
        _tell(table_id)


def _tell(table_id: int) -> None:
    with _watchers_lock:
        watchers = list(_watchers.get(table_id, ()))
    for watcher in watchers:
        watcher()


@cache
def _start_listener() -> None:
    Thread(target=_listen, name="table changes", daemon=True).start()


def _listen() -> None:
    import psycopg  # An optional dependency, which only a site on PostgreSQL has.

    while True:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                wake_all()
                for notice in listener.notifies():
                    _tell(int(notice.payload))
        except psycopg.Error as error:
            logger.warning("Tables have lost the database, and will try again: %s", error)
            time.sleep(RECONNECT_SECONDS)
