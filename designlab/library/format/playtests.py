"""Playtests in a game's files."""

import re
from typing import Any

from designlab.accounts.models import User
from designlab.library.format.entries import TomlSection
from designlab.library.format.files import Files
from designlab.library.format.kind import RowKind
from designlab.playtests.models import Playtest

MADE_UP_TESTER = re.compile(r"Tester [A-H]")


class PlaytestRows(RowKind):
    def write_special(self, row: Playtest, files: Files) -> dict[str, Any]:
        return {"seat_order_known": row.seat_order_known}

    def read_special(self, row: Playtest, entry: TomlSection, owner: User | None) -> Playtest:
        """Where a file does not say, only tables and the example's own plays are in seat order."""
        names = [str(seat.get("tester")) for seat in entry.each("seats", dict)]
        is_made_up = row.game.is_example and names and all(map(MADE_UP_TESTER.fullmatch, names))
        presumed = row.source == Playtest.Source.TABLE or bool(is_made_up)
        row.seat_order_known = entry.get("seat_order_known", bool, default=presumed)
        return row
