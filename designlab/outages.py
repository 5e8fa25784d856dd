"""Telling a full disk or an unavailable database from a fault of Designlab's own."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.utils import timezone

from designlab import limits

DISK_FULL = "The disk of the computer that runs Designlab is full. Its host needs to make room."
LOCKED = (
    "The database is busy: a long job, or another program that has it open, is holding it. "
    "Try again in a minute."
)
READ_ONLY = "The database cannot be written to. Its host needs to check the disk and permissions."
DOWN = "The database does not answer. Try again in a minute."

# SQLite's names for its errors, and PostgreSQL's codes and classes of codes.
_CAUSES = {
    DISK_FULL: ("SQLITE_FULL", "53100"),
    LOCKED: ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"),
    READ_ONLY: ("SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "25006"),
    DOWN: ("08", "53", "57P"),
}


def outage_behind(error: BaseException | None) -> str:
    """A sentence for the user, or nothing if the error is no outage."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
    if not isinstance(error, DatabaseError | InterfaceError):
        return ""
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if not code:
        # A connection that was never made, or has been cut, brings no code from the server.
        return DOWN if isinstance(error, OperationalError | InterfaceError) else ""
    sentence = next((text for text, codes in _CAUSES.items() if code.startswith(codes)), "")
    return DISK_FULL if sentence == READ_ONLY and _disk_is_full() else sentence


def present_outage() -> str:
    """Only a write shows whether work can be saved. It goes to a session that has expired."""
    if _disk_is_full():
        return DISK_FULL
    try:
        with _impatiently(seconds=5):
            Session(session_key="health", expire_date=timezone.now()).save()
    except (DatabaseError, InterfaceError) as error:
        return outage_behind(error) or DOWN
    return ""


@contextmanager
def if_it_can_be_saved() -> Iterator[None]:
    """For bookkeeping by a page that only reads, which is shown even when nothing can be saved."""
    try:
        with _impatiently(seconds=1):
            yield
    except (DatabaseError, OSError) as error:
        if not outage_behind(error):
            raise


@contextmanager
def _impatiently(seconds: int) -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout")
        [usual] = cursor.fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {usual}")


def _disk_is_full() -> bool:
    return shutil.disk_usage(settings.DATA_FOLDER).free < limits.MEGABYTE
