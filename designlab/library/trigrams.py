"""The databases' own indexes of every three characters in a row, which find parts of words.

They only narrow a search down, so one that lacks them finds the same, more slowly.
"""

import logging
import re
import sqlite3
from functools import cache, lru_cache
from itertools import product
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL

# The tables that grow too long to read through, each with all of its searched columns.
INDEXED = {"library_passage": ["words"], "playtests_answer": ["text", "pointer_name", "choice"]}
# More of a word would hardly narrow it down further.
MOST_TRIGRAMS = 10

logger = logging.getLogger(__name__)


def may_have(model: Any, word: str) -> Q:
    """At least the rows with this word. Empty on PostgreSQL, which uses its index unasked."""
    table = model._meta.db_table
    if not (_has_fts() and narrows(model, word)):
        return Q()
    # SQLite knows the cases of fewer letters than Python does, so each spelling is asked for.
    letters = [letter if word.isascii() else _cases_of(letter) for letter in word]
    query = " AND ".join(
        f"({' OR '.join(map(_quoted, product(*letters[start : start + 3])))})"
        for start in range(min(len(word) - 2, MOST_TRIGRAMS))
    )
    return Q(pk__in=RawSQL(f"SELECT rowid FROM {table}_trigrams(%s)", [query]))


def narrows(model: Any, word: str) -> bool:
    return model._meta.db_table in INDEXED and len(word) >= 3 and "\0" not in word


def make_missing_indexes(**signal: Any) -> None:
    """After every migration, because SQLite drops a table's triggers when Django remakes it."""
    for table in sorted(INDEXED.keys() & connection.introspection.table_names()):
        if connection.vendor == "postgresql":
            _index_in_postgresql(table, INDEXED[table])
        elif _has_fts():
            _index_in_sqlite(table, INDEXED[table])


def purge_deleted_words() -> None:
    """SQLite's index only marks them as deleted."""
    if _has_fts():
        _execute(*map(_rebuilding, INDEXED))


def _has_fts() -> bool:
    return connection.vendor == "sqlite" and sqlite3.sqlite_version_info >= (3, 34)


def _index_in_sqlite(table: str, columns: list[str]) -> None:
    index, names = f"{table}_trigrams", ", ".join(columns)
    new, old = (", ".join(f"{row}.{name}" for name in ["id", *columns]) for row in ("new", "old"))
    add = f"INSERT INTO {index} (rowid, {names}) VALUES ({new});"
    remove = f"INSERT INTO {index} ({index}, rowid, {names}) VALUES ('delete', {old});"
    triggers = {
        f"{index}_insert": f"AFTER INSERT ON {table} BEGIN {add} END",
        f"{index}_delete": f"AFTER DELETE ON {table} BEGIN {remove} END",
        f"{index}_update": f"AFTER UPDATE OF id, {names} ON {table} BEGIN {remove} {add} END",
    }
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if triggers.keys() <= {name for (name,) in cursor.fetchall()}:
            return
    _execute(
        f"DROP TABLE IF EXISTS {index}",
        f"CREATE VIRTUAL TABLE {index} USING fts5({names}, content={table}, content_rowid=id, "
        "tokenize=trigram, detail=none, columnsize=0)",
        *(f"CREATE TRIGGER IF NOT EXISTS {name} {body}" for name, body in triggers.items()),
        _rebuilding(table),
    )


def _index_in_postgresql(table: str, columns: list[str]) -> None:
    index = f"{table}_trigrams"
    with connection.cursor() as cursor:
        if index in connection.introspection.get_constraints(cursor, table):
            return
    # Django's `icontains` compares in upper case; `contains` and `iregex` take the column as it is.
    keys = ", ".join(f"{name} gin_trgm_ops, upper({name}) gin_trgm_ops" for name in columns)
    try:
        _execute(
            "CREATE EXTENSION IF NOT EXISTS pg_trgm",
            f"CREATE INDEX {index} ON {table} USING gin ({keys})",
        )
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        logger.warning("Search will be slower, as %s cannot be indexed: %s", table, cause)


def _rebuilding(table: str) -> str:
    return f"INSERT INTO {table}_trigrams ({table}_trigrams) VALUES ('rebuild')"


def _execute(*statements: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _quoted(letters: tuple[str, ...]) -> str:
    return '"' + "".join(letters).replace('"', '""') + '"'


@lru_cache(2000)
def _cases_of(letter: str) -> str:
    return "".join(re.findall(re.escape(letter), _cased_letters(), re.IGNORECASE)) or letter


@cache
def _cased_letters() -> str:
    # Only Unicode's first two planes have any.
    return "".join(each for each in map(chr, range(0x20000)) if each.lower() != each.upper())
