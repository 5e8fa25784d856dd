"""What one phone or laptop remembers about a table, in its session."""

from typing import Any

from django.http import HttpRequest

from designlab.tables.models import SeatLink, Table
from designlab.web import access

SESSION_KEY = "tables"
TABLES_REMEMBERED = 20

# The seat of whoever holds a device that is passed round, or None while it changes hands.
HOLDER = "holder"
# The game master's seat is here, though players' seats are too.
MASTER = "master"
WATCHING = "watching"
LAST_MOMENT = "moment"
LAST_PRESS = "press"


class Device:
    def __init__(self, request: HttpRequest, table: Table) -> None:
        self._request = request
        self._table = table

    def get(self, name: str) -> Any:
        return self._request.session.get(SESSION_KEY, {}).get(str(self._table.uuid), {}).get(name)

    def set(self, name: str, value: Any) -> None:
        if value == self.get(name):
            return
        tables, uuid = dict(self._request.session.get(SESSION_KEY, {})), str(self._table.uuid)
        tables[uuid] = tables.pop(uuid, {}) | {name: value}
        self._request.session[SESSION_KEY] = dict(list(tables.items())[-TABLES_REMEMBERED:])

    def links(self) -> list[SeatLink]:
        return access.remembered_seats(self._request, self._table)

    def take(self, link: SeatLink) -> None:
        if not self.links() and access.is_host(self._request, self._table):
            self.set(MASTER, True)
        self.set(HOLDER, None)
        access.remember_seat(self._request, link)
