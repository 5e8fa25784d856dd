"""What a sheet is checked against: its version's parameters and card lists."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec

from games.engine import Card, Design, Rules
from games.sheet.language.formulas import Name, folded

_RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
STANDARD_NAME = "Standard"
STANDARD = tuple(
    Card(f"{rank}-{suit.lower()}", f"{name} of {suit}", 1, {"Rank": str(rank), "Suit": suit})
    for suit in ("Clubs", "Diamonds", "Hearts", "Spades")
    for rank, name in enumerate(_RANKS, 2)
)


@dataclass(frozen=True, eq=False)
class Materials:
    """Two are equal if they hold the same, so one can key a cache."""

    parameters: Mapping[str, str]
    lists: Mapping[str, Sequence[Card]]

    @classmethod
    def of(cls, source: Design | Rules) -> "Materials":
        lists = {
            name: msgspec.convert(list(cards), list[Card], from_attributes=True)
            for name, cards in source.lists.items()
        }
        return cls({name: value or "" for name, value in source.params.items()}, lists)

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(msgspec.json.encode([self.parameters, self.lists])).digest()

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Materials) and self._digest == other._digest

    @cached_property
    def parameter_names(self) -> dict[str, str]:
        """By key."""
        return {Name(name).key: name for name in self.parameters}

    @cached_property
    def list_names(self) -> dict[str, str]:
        """By key. A version's own list named Standard replaces the built-in one."""
        return {Name(name).key: name for name in (STANDARD_NAME, *self.lists)}

    def cards(self, list_name: str) -> Sequence[Card]:
        return self.lists.get(list_name, STANDARD)

    @cached_property
    def columns(self) -> dict[str, dict[str, str]]:
        """For each list, the titles of its columns by key."""
        found = {}
        for name in self.list_names.values():
            titles = dict.fromkeys(title for card in self.cards(name) for title in card.cells)
            found[name] = {Name(title).key: title for title in (*titles, "Name", "Quantity")}
        return found

    @cached_property
    def texts(self) -> dict[str, set[str]]:
        """For each list, what its names and cells say, folded."""
        return {
            name: {
                folded(text)
                for card in self.cards(name)
                for text in (card.name, *card.cells.values())
            }
            for name in self.list_names.values()
        }

    def cell(self, list_name: str, card: Card, column_key: str) -> str:
        if column_key in ("name", "quantity"):
            return card.name if column_key == "name" else str(card.quantity)
        return card.cells.get(self.columns[list_name].get(column_key, ""), "")
