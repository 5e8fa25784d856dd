"""What a version holds, as immutable values. Change them with `msgspec.structs.replace`."""

import secrets

from msgspec import Struct


def new_key() -> str:
    """A key for a section, list or card: it outlives renames, so links and evidence store it."""
    return "k" + secrets.token_hex(5)


class Card(Struct, frozen=True):
    key: str
    name: str
    quantity: int = 1
    # Text by column, for every column of the list but the name and the quantity.
    cells: dict[str, str] = {}


class CardList(Struct, frozen=True):
    key: str
    name: str
    columns: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()

    @property
    def copies(self) -> int:
        return sum(card.quantity for card in self.cards)


class Parameter(Struct, frozen=True):
    name: str
    # Text as the designer typed it; a referee reads it as a number or a choice.
    value: str
    label: str = ""
    # With choices it is a table option, picked when play starts; `value` is the usual pick.
    choices: tuple[str, ...] = ()


class Art(Struct, frozen=True):
    """A picture for cards. `art.py` matches it to them by its file's name."""

    name: str
    # Of its attachment.
    key: str
    # The keys of cards that have it, so that they keep it when they are renamed.
    cards: tuple[str, ...] = ()


class Content(Struct, frozen=True):
    rules: str = ""
    # One key for each section that `sections.split_sections(rules)` finds, in order.
    section_keys: tuple[str, ...] = ()
    card_lists: tuple[CardList, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    # The key of an installed referee. Empty means the sheet.
    referee: str = ""
    # The rules in the sheet's language. Empty leaves it plain: turns, rounds, a score and dice.
    sheet: str = ""
    art: tuple[Art, ...] = ()
