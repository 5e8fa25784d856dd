"""Queries whose SQL is written once, for the few that every redraw of a table repeats.

Django takes several times longer to build a small query than the database takes to answer it.
Nothing that is read is kept, so these are as fresh as any other query.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

# Stand-ins for the arguments while the SQL is written, which no filter would use by itself.
_FIRST_STAND_IN = 2_000_000_001


class Prepared(threading.local):
    """`Prepared(lambda pk: Seat.objects.filter(playtest=pk), int)(7)` gives a list of seats."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *kinds: type[int | str]) -> None:
        self._build = build
        self._stand_ins = [kind(_FIRST_STAND_IN + n) for n, kind in enumerate(kinds)]
        self._compiler: Any = None

    def __call__(self, *arguments: int | str) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        if not self._compiler or self._compiler.connection is not connection:
            self._compile(connection)
        given = dict(zip(self._stand_ins, arguments, strict=True))
        parameters = tuple(given.get(each, each) for each in self._parameters)
        self._compiler.as_sql = lambda: (self._sql, parameters)
        return list(self._rows._iterable_class(self._rows))

    def _compile(self, connection: Any) -> None:
        self._rows: Any = self._build(*self._stand_ins)
        query: Any = self._rows.query
        compiler = query.get_compiler(connection=connection)
        self._sql, self._parameters = compiler.as_sql()
        if not set(self._stand_ins) <= set(self._parameters):
            raise TypeError("Each argument must reach the SQL unchanged, as a filter's value.")
        query.get_compiler = lambda *_, **__: compiler
        converters = compiler.get_converters([each[0] for each in compiler.select])
        compiler.get_converters = lambda _: converters
        self._compiler = compiler
