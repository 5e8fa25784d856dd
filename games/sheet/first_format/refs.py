"""Whatever filled a gap in one of the first format's sentences: an amount, a player, a place."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

from games.engine import Number, Refused

# Every number is kept in thousandths.
PLACES = 3
ONE = 1_000
LARGEST = 1_000_000_000 * ONE

# Besides these, `whose` is "" for the player, "left", "right", or ANSWER and an answer's name.
EACH = "each"
OTHERS = "others"
ANSWER = "answer:"

Kind = Literal[
    "fixed",
    "parameter",
    "counter",
    "highest",
    "lowest",
    "answer",
    "column",
    "place",
    "total",
    "list",
    "round",
    "players",
    "still_in",
    "team",
    "team_of",
    "player",
    "everyone",
    "die",
    "ending",
    "phase",
]


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Ref(Data, frozen=True):
    kind: Kind = "fixed"
    # A fixed value's text; the key of something on the sheet, so that renaming it breaks nothing;
    # a deck's key and zone, as in "market.row"; or the name of a parameter, list or answer.
    of: str = ""
    whose: str = ""
    column: str = ""

    @property
    def answer(self) -> str:
        """The name of the answer that it depends on, if any."""
        if self.kind in ("answer", "column"):
            return self.of
        return self.whose.removeprefix(ANSWER) if self.whose.startswith(ANSWER) else ""


BLANK = Ref()
THE_PLAYER = Ref("player")


class Comparison(Data, frozen=True):
    left: Ref = BLANK
    test: Literal["is", "is_not", "at_least", "at_most", "above", "below"] = "at_least"
    right: Ref = BLANK


def refs_in(piece: Any) -> Iterator[Ref]:
    if isinstance(piece, Ref):
        yield piece
    elif isinstance(piece, Struct | tuple | list):
        for inner in astuple(piece) if isinstance(piece, Struct) else piece:
            yield from refs_in(inner)


def number_in(text: str) -> int | None:
    try:
        return Number(-LARGEST, LARGEST, PLACES).read(text)
    except Refused:
        return None


def worded_number(text: str) -> tuple[str, int | None]:
    """A die's face or an option. "Sword = 2" shows Sword and counts 2."""
    word, _, worth = text.rpartition("=")
    number = number_in(worth)
    return (word.strip() if number is not None and word.strip() else text), number
