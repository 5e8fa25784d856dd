"""Telling open pages that a table has changed, in this process and, on PostgreSQL, in others."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock, Thread

from django.db import connection, transaction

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

# Called with the new revision, or with None when changes may have been missed.
Watcher = Callable[[int | None], None]

_watchers: dict[int, set[Watcher]] = {}
_watchers_lock = Lock()
logger = logging.getLogger(__name__)


@contextmanager
def changing(table: Table) -> Iterator[None]:
    """One change at a time: lock and refresh the table, then save it and tell its pages."""
    with transaction.atomic():
        table.refresh_from_db(fields=MOVING, from_queryset=Table.objects.select_for_update())
        yield
        table.revision += 1
        table.save(update_fields=MOVING)
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_notify(%s, %s)", [CHANNEL, f"{table.pk} {table.revision}"]
                )
        else:
            transaction.on_commit(partial(_tell, table.pk, table.revision))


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
        _tell(table_id, None)


def _tell(table_id: int, revision: int | None) -> None:
    with _watchers_lock:
        watchers = list(_watchers.get(table_id, ()))
    for watcher in watchers:
        watcher(revision)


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
                    _tell(*map(int, notice.payload.split()))
        except psycopg.Error as error:
            logger.warning("Tables have lost the database, and will try again: %s", error)
            time.sleep(RECONNECT_SECONDS)
