"""Guessing which of a designer's columns does a job, from its name and its cells."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.engine import Card
from games.sheet.language.formulas import folded
from games.sheet.machine.values import Words, read_cell


class Column(NamedTuple):
    name: str
    holds: Literal["numbers", "words", "sentences"]
    about: str = ""
    # What else designers call it, the likeliest first.
    other_names: tuple[str, ...] = ()


POINTS = ("points", "vp", "vps", "victory points", "score", "value", "worth")
RANKS = ("rank", "value", "number", "strength", "power", *POINTS)
COSTS = ("cost", "price")
KINDS = ("kind", "type", "tribe", "faction", "category", "suit", "colour", "color")


def columns_of(cards: Sequence[Card]) -> list[str]:
    return list(dict.fromkeys(column for card in cards for column in card.cells))


def is_words(text: str) -> bool:
    return isinstance(read_cell(text), Words)


def able_columns(wanted: Column, cards: Sequence[Card]) -> list[str]:
    """A column with a word in it cannot be added up, and would stop the game when it was."""
    return [
        column
        for column in columns_of(cards)
        if wanted.holds != "numbers"
        or not any(is_words(card.cells.get(column, "")) for card in cards)
    ]


def guessed_column(wanted: Column, cards: Sequence[Card]) -> str:
    """Empty if no column's name suggests it."""
    able = {folded(column): column for column in reversed(able_columns(wanted, cards))}
    names = (folded(wanted.name), *wanted.other_names)
    within = (key for name in names for key in able if name in re.split(r"[\W_]+", key))
    key = next((name for name in names if name in able), None) or next(within, "")
    return able.get(key, "")


def why_passed_over(wanted: Column, cards: Sequence[Card]) -> str:
    """Empty unless a column has the right name, and a word among its numbers."""
    named = guessed_column(wanted._replace(holds="words"), cards)
    if not named or named in able_columns(wanted, cards):
        return ""
    card = next(card for card in cards if is_words(card.cells.get(named, "")))
    return f"{named} cannot be used, since it is not a number on “{card.name}”."
