"""A formula's values as the JSON that `looks.stored` describes, and back."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from games.sheet.language.formulas import Name
from games.sheet.looks.stored import PLACES
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import Holding
from games.sheet.machine.values import (
    Amount,
    Card,
    CommaNumber,
    Face,
    Player,
    Row,
    Space,
    Team,
    Value,
    Words,
    exact,
    read_cell,
)

ONE = 10**PLACES
_NUMBERED = {Player: "player", Team: "team", Card: "card", Space: "space"}


def thousandths(number: Amount) -> int:
    return int(number * ONE)


def all_thousandths(scores: Sequence[Amount | None]) -> list[int | None]:
    return [None if score is None else thousandths(score) for score in scores]


def from_thousandths(scaled: int) -> Amount:
    return exact(Decimal(scaled) / ONE) if scaled % ONE else scaled // ONE


class Coder:
    def __init__(self, layout: Layout) -> None:
        self.spaces = [space for board in layout.boards for space in board.spaces]
        self._numbered: dict[str, Any] = {
            "player": layout.everyone,
            "team": layout.teams,
            "card": layout.cards,
            "space": self.spaces,
        }
        rows = (row for listed in layout.rows.values() for row in listed)
        self._rows = {(row.list_name, row.listed.key): row for row in rows if row.listed}
        self._dice = {self.key_of(faces[0].list_name): faces for faces in layout.dice if faces}

    @staticmethod
    def key_of(name: str) -> str:
        return Name(name).key

    def held(self, holding: Holding, value: Value) -> Any:
        """As a counter, flag, note or pawn keeps it."""
        is_number = holding.shape == "flag" or isinstance(value, CommaNumber)
        return thousandths(value) if is_number else self.coded(value)

    def read_held(self, holding: Holding, stored: Any) -> Value:
        if holding.shape == "flag":
            return bool(stored)
        return self.read(stored or 0 if holding.shape == "counter" else stored)

    def coded(self, value: Value) -> Any:
        """Besides what a note holds, a given name may hold a list, or a cell such as "1,2"."""
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, Words):
            return value.shown
        if isinstance(value, tuple):
            return [self.coded(each) for each in value]
        if isinstance(value, CommaNumber):
            return {"cell": value.shown}
        if isinstance(value, Row):
            return {"row": [value.list_name, value.listed and value.listed.key]}
        if isinstance(value, Face):
            return {"face": [self.key_of(value.list_name), value.index]}
        if kind := _NUMBERED.get(type(value)):
            return {kind: value.index}
        return thousandths(value)

    def read(self, stored: Any) -> Value:
        if stored is None or isinstance(stored, bool):
            return stored
        if isinstance(stored, int):
            return from_thousandths(stored)
        if isinstance(stored, str):
            return Words(stored)
        if isinstance(stored, list):
            return tuple(map(self.read, stored))
        [(kind, which)] = stored.items()
        if kind == "cell":
            return read_cell(which)
        if kind == "row":
            return self._rows[tuple(which)]
        if kind == "face":
            return self._dice[which[0]][which[1]]
        return self._numbered[kind][which]
