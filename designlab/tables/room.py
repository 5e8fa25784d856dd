"""What each process keeps of a live table between requests: its game, its clock and its bots.

All of it is checked against the table's row, so a room can be thrown away at any time.
"""

import json
from datetime import datetime
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from designlab.playtests.models import Seat
from designlab.playtests.seat_numbers import engine_seat
from designlab.tables.clock import Clock, clock_of, stretches_of
from designlab.tables.models import Header, Table
from games.engine import Game

ROOMS_KEPT = 200


class _Arrangement(NamedTuple):
    number: int
    stretches: list[tuple[datetime, str]]
    bots: list[int]


class Room:
    def __init__(self) -> None:
        # Held by whoever is thinking about the next entry, for as long as that takes.
        self.turn = Lock()
        # Held while the game is read or replaced.
        self.lock = Lock()
        self._game: Game | None = None
        self._rewordings = 0
        self._arrangement: _Arrangement | None = None

    def game(self, table: Table) -> Game:
        """It has at least the entries that `table` counts. Hold the `lock`."""
        if self._game is None or self._rewordings < table.rewordings:
            header = json.loads(Header.objects.get(table=table).document)
            self._game = Game(header, _entries(table, 0), table.plugin)
            self._rewordings = table.rewordings
        elif len(self._game) < table.length:
            self._game.catch_up(_entries(table, len(self._game)))
        return self._game

    def keep(self, table: Table, game: Game) -> None:
        """Takes over a game whose entries have just been stored, to save reading them back."""
        with self.lock:
            if self._game and len(self._game) < len(game) and self._rewordings == table.rewordings:
                self._game = game

    def clock(self, table: Table) -> Clock:
        return clock_of(table, self._arranged(table).stretches)

    def bots(self, table: Table) -> list[int]:
        return self._arranged(table).bots

    def _arranged(self, table: Table) -> _Arrangement:
        kept = self._arrangement
        if not kept or kept.number != table.arrangement:
            bots = Seat.objects.filter(playtest=table.playtest_id, is_bot=True)
            seats = [*map(engine_seat, bots.values_list("number", flat=True))]
            kept = self._arrangement = _Arrangement(table.arrangement, stretches_of(table), seats)
        return kept


# The most recently used is last.
_rooms: dict[UUID, Room] = {}
_rooms_lock = Lock()


def room_of(table: Table) -> Room:
    with _rooms_lock:
        known = _rooms.pop(table.uuid, None)
        room = _rooms[table.uuid] = known or Room()
        if len(_rooms) > ROOMS_KEPT:
            del _rooms[next(iter(_rooms))]
        return room


def _entries(table: Table, first: int) -> list[dict]:
    documents = table.entries.filter(number__gte=first).values_list("document", flat=True)
    return [json.loads(document) for document in documents]
