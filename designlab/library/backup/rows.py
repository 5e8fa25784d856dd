"""A table as lines of JSON, in a form that does not depend on the kind of database."""

import base64
import datetime
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.utils.duration import duration_iso_string

from designlab.errors import Refusal

# A row may hold a whole upload or card list, so few are in memory at once.
BATCH = 100
UNFIT = (DatabaseError, ValidationError, ValueError, TypeError, OverflowError, KeyError)


def lines_of(model: Any) -> Iterator[bytes]:
    names = [field.attname for field in model._meta.local_concrete_fields]
    for row in model._base_manager.order_by("pk").values(*names).iterator(BATCH):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def replace_rows(model: Any, file: IO[bytes]) -> int:
    """Plain SQL, because saving a model would stamp its `auto_now` fields with today."""
    quote, fields = connection.ops.quote_name, model._meta.local_concrete_fields
    table, columns = quote(model._meta.db_table), [quote(field.column) for field in fields]
    insert = (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('%s' for _ in fields)})"
    )

    def store(lines: list[bytes]) -> None:
        rows = [
            [_for_database(f, row[f.attname]) for f in fields] for row in map(json.loads, lines)
        ]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(insert, rows)

    # A migration may have put rows there, and the backup has them too.
    _execute([f"DELETE FROM {table}"])
    count = 0
    for lines in _batches(file):
        try:
            store(lines)
        except UNFIT:
            # One at a time, to name the row at fault.
            for number, line in enumerate(lines, start=count + 1):
                try:
                    store([line])
                except UNFIT as error:
                    where = f"Row {number} of {model._meta.label_lower}"
                    cause = str(error).partition("\n")[0]
                    raise Refusal(f"{where} does not fit this database ({cause}).") from error
        count += len(lines)
    _execute(connection.ops.sequence_reset_sql(no_style(), [model]))
    return count


def _as_text(value: Any) -> str:
    """Each is what that kind of field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime.timedelta):
        return duration_iso_string(value)
    return str(value)


def _for_database(field: Any, value: Any) -> Any:
    # In a JSON column that cannot be NULL, None is JSON's own null.
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def _batches(file: IO[bytes]) -> Iterator[list[bytes]]:
    while lines := list(islice(file, BATCH)):
        yield lines


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
