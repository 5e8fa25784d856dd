"""Django's settings for the two kinds of database."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url

from designlab.errors import Refusal


def database(folder: Path, url: str) -> dict[str, Any]:
    return _postgresql(url.strip()) if url.strip() else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "designlab.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            # Importing a game with years of playtests holds the one write lock for half of this.
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    """No refusal repeats the address, which may hold a password."""
    unfit = Refusal("DATABASE_URL must look like postgres://user:password@host/database.")
    try:
        parsed = dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True)
    except ValueError:
        raise unfit from None
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed.get("NAME"):
        raise unfit
    if not find_spec("psycopg"):
        raise Refusal('DATABASE_URL needs the PostgreSQL driver: pip install ".[postgres]".')
    return dict(parsed)
