"""All that a formula might give. It may say too much, but never too little."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from games.engine import listed
from games.sheet.machine.reader import DEEPEST_LIST
from games.sheet.machine.values import Value, Words


class Sort(NamedTuple):
    """One thing that a value might be, or that might lie `depth` lists deep in it."""

    # "number", "text", "none", "list", or one of ITEMS.
    what: str
    # The card list of a card, row or space.
    of: str = ""
    depth: int = 0


# An empty one says that there is never a value, as for the items of a list that stays empty.
Kind = frozenset[Sort]
ITEMS: Final = frozenset({"card", "row", "space", "face", "player", "team"})


def kind(what: str, of: str = "") -> Kind:
    return frozenset({Sort(what, of)})


NEVER: Final[Kind] = frozenset()
NUMBER, TEXT, NONE, LIST = kind("number"), kind("text"), kind("none"), kind("list")
PLAYER, TEAM, FACE = kind("player"), kind("team"), kind("face")


def joined(kinds: Iterable[Kind]) -> Kind:
    return NEVER.union(*kinds)


def whats(of: Kind) -> frozenset[str]:
    return frozenset(sort.what for sort in of if not sort.depth)


def list_of(items: Kind) -> Kind:
    inside = (sort for sort in items if sort.depth <= DEEPEST_LIST)
    return LIST | {sort._replace(depth=sort.depth + 1) for sort in inside}


def items_of(of: Kind) -> Kind:
    """Where a list is needed, one item is a list of one, and none is an empty list."""
    return frozenset(
        sort._replace(depth=max(sort.depth - 1, 0))
        for sort in of
        if sort.depth or sort.what not in ("list", "none")
    )


def without_lists(of: Kind) -> Kind:
    return frozenset(sort for sort in of if not sort.depth and sort.what != "list")


def kind_of_value(value: Value) -> Kind:
    return NONE if value is None else TEXT if isinstance(value, Words) else NUMBER


def cannot_be(of: Kind, *wanted: str) -> bool:
    """Whether it is sure to be something else, whenever it is anything."""
    found = whats(of) - {"none"}
    return bool(found) and found.isdisjoint(wanted)


def in_words(of: Kind) -> str:
    names = {"text": "text", "row": "a row of a card list", "face": "a die’s face"}
    return listed((names.get(what, f"a {what}") for what in sorted(whats(of) - {"none"})), "or")
