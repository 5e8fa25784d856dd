"""The values of a formula.

A number is an int, or a Decimal of three places; yes and no are bools; none is None; text is
`Words`; a list is a tuple. The rest are items, which never change and are equal only to themselves.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any, Final, Self

from games.engine import Card as ListedCard
from games.engine import listed
from games.sheet.language.formulas import folded
from games.sheet.machine.faults import LARGEST

Value = Any
Amount = int | Decimal
THOUSANDTH: Final = Decimal("0.001")
# The first of every item's cells. A program adds the other columns that it reads.
BUILT_IN_COLUMNS: Final = ("name", "number", "column", "row", "seat", "value", "quantity")

# "1,000" is a thousand to some and one to others, so it is text.
_NUMBER = re.compile(r"[+-]?(\d{1,10}(\.\d{0,20}|,\d{1,2})?|\.\d{1,20})", re.ASCII)
# A spreadsheet saves its tick boxes as TRUE and FALSE.
_WORDS = {"": None, "yes": True, "no": False, "true": True, "false": False}


class Words(str):
    """Text. As a str it is folded, so that Python's own `==` and hashing ignore case."""

    shown: str

    def __new__(cls, shown: str) -> Self:
        words = super().__new__(cls, folded(shown))
        words.shown = shown
        return words


class CommaNumber(Decimal):
    """A cell such as "1,2": a number, unless it stands after `in`."""

    __slots__ = ("shown",)
    shown: str


@dataclass(slots=True, eq=False, repr=False)
class Item:
    name: str
    # Its place among those of its kind: a seat, a piece's id, or a count through all boards.
    index: int
    # Where its own values start in the flat state.
    base: int
    cells: Sequence[Value]
    # The row that it came from, as typed.
    list_name: str = ""
    listed: ListedCard | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} #{self.index}>"


class Player(Item):
    __slots__ = ()


class Team(Item):
    __slots__ = ()


class Card(Item):
    """One copy, which lies in a place."""

    __slots__ = ()


class Row(Item):
    """What a card list's name gives. It cannot be moved, and has no values of its own."""

    __slots__ = ()


class Face(Item):
    """Its `list_name` is its die's name."""

    __slots__ = ()


class Space(Item):
    __slots__ = ("board", "column", "number", "row")
    board: "Board"
    # Each counts from 1.
    number: int
    column: int
    row: int


@dataclass(slots=True, eq=False, repr=False)
class Board:
    name: str
    is_grid: bool
    is_loop: bool
    width: int
    height: int
    spaces: tuple[Space, ...] = ()
    # By column and row.
    by_position: dict[tuple[int, int], Space] = field(default_factory=dict)
    _lines: dict[Space, list[list[list[Space]]]] = field(default_factory=dict)

    def lines_through(self, space: Space) -> list[list[list[Space]]]:
        """Across, up and the two diagonals: the spaces that lead away from it, each way."""
        if space not in self._lines:
            self._lines[space] = [
                [list(self._ray(space, across * way, up * way)) for way in (1, -1)]
                for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
            ]
        return self._lines[space]

    def _ray(self, space: Space, across: int, up: int) -> Iterator[Space]:
        while following := self.by_position.get((space.column + across, space.row + up)):
            yield (space := following)


def exact(number: Amount) -> Amount:
    """To three places, halves away from zero, and an int if it is whole."""
    if isinstance(number, int):
        return number
    rounded = number.quantize(THOUSANDTH, ROUND_HALF_UP)
    return int(rounded) if rounded == int(rounded) else rounded


def read_cell(text: str) -> Value:
    """A cell or a parameter."""
    text = text.strip()
    digits = text.replace("−", "-")
    if _NUMBER.fullmatch(digits) and abs(number := Decimal(digits.replace(",", "."))) <= LARGEST:
        if "," not in digits:
            return exact(number)
        with_comma = CommaNumber(number)
        with_comma.shown = text
        return with_comma
    words = Words(text)
    return _WORDS.get(words, words)


def text_of(value: Value) -> str:
    """How it reads in a label. A player reads as the engine's mark for their seat."""
    if isinstance(value, Item):
        return value.name
    if isinstance(value, Words):
        return value.shown
    if isinstance(value, tuple):
        return listed(map(text_of, value)) or "none"
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{Decimal(value).normalize() + 0:f}"


def kind_of(value: Value) -> str:
    """For a fault's message."""
    if isinstance(value, Row):
        return "a row of a card list"
    if isinstance(value, Item):
        return f"a {type(value).__name__.lower()}"
    return {Words: "text", tuple: "a list", type(None): "none"}.get(type(value), "a number")


@lru_cache(maxsize=4_096)
def key_from(label: str) -> str:
    """The key of an ending or a measure. Stored results have these: never change it."""
    return "_".join(re.findall(r"[^\W_]+", label.casefold()))[:40] or "unnamed"
