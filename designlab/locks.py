"""Taking turns among every process and thread of one site."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.db import connection


@contextmanager
def one_at_a_time(job: str) -> Iterator[None]:
    """Waits for its turn. A killed process's turn ends with it. Do not nest one job in itself."""
    with (_in_postgresql if connection.vendor == "postgresql" else _by_file)(job):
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
    folder = settings.DATA_FOLDER / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / job).open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
