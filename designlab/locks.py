"""Taking turns among every process and thread of one site."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import IO
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.files import locks
from django.db import connection

from designlab.errors import Refusal

_requests: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()
_finding_a_lock = Lock()


@contextmanager
def one_at_a_time(job: str) -> Iterator[None]:
    """Waits for its turn. A killed process's turn ends with it. Do not nest one job in itself."""
    with (_in_postgresql if connection.vendor == "postgresql" else _by_file)(job):
        yield


@contextmanager
def one_request_at_a_time(name: str) -> Iterator[None]:
    """For names without number. A site on SQLite has one web process, so it needs no files."""
    with _finding_a_lock:
        lock = _requests.setdefault(name, Lock())
    with _in_postgresql(name) if connection.vendor == "postgresql" else lock:
        yield


@contextmanager
def only_web_process() -> Iterator[None]:
    """On SQLite, a second web process would never hear of the moves made through the first."""
    if connection.vendor == "postgresql":
        yield
        return
    with _lock_file("serve") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise Refusal(
                f"Designlab is already running on the data in {settings.DATA_FOLDER}. "
                "Use that one, or stop it first."
            )
        yield


@contextmanager
def _in_postgresql(job: str) -> Iterator[None]:
    key = zlib.crc32(f"designlab {job}".encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _by_file(job: str) -> Iterator[None]:
    with _lock_file(job) as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def _lock_file(job: str) -> IO[str]:
    folder = settings.DATA_FOLDER / "locks"
    folder.mkdir(exist_ok=True)
    return (folder / job).open("a")
