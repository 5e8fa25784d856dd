"""Filtering, sorting and counting the cards of a list."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from designlab.designs.cards.fields import field, folded, headers
from designlab.designs.content import Card, CardList

CONDITION = re.compile(r'(?:"[^"]*"|[^,])+')
COMPARISON = re.compile(r'\s*((?:"[^"]*")+|[^<>=!:]+?)\s*(<=|>=|!=|[<>=:])(.*)', re.DOTALL)
NUMBER = re.compile(r"[+-]?\d{1,15}(?:\.\d+)?")
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Count(NamedTuple):
    value: str
    cards: int
    copies: int


def matching(card_list: CardList, query: str) -> list[Card]:
    """The cards that meet every condition of a query such as `Type = Spell, Cost < 3, draw`."""
    tests = [_test(card_list, part) for part in CONDITION.findall(query) if part.strip()]
    return [card for card in card_list.cards if all(test(card) for test in tests)]


def query_for(column: str, value: str) -> str:
    return f"{_quoted(column)} = {_quoted(' '.join(value.split()))}".strip()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search('[,"<>=!:]', text) else text


def _unquoted(text: str) -> str:
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return folded(text[1:-1].replace('""', '"') if is_quoted else text)


def _test(card_list: CardList, condition: str) -> Callable[[Card], bool]:
    columns = {folded(header): header for header in reversed(headers(card_list))}
    parts = COMPARISON.fullmatch(condition)
    if parts and (column := columns.get(_unquoted(parts[1]))):
        sign, wanted = parts[2], _unquoted(parts[3])
        return lambda card: _holds(folded(field(card, column)), sign, wanted)
    words = _unquoted(condition)
    return lambda card: any(words in folded(text) for text in (card.name, *card.cells.values()))


def _holds(text: str, sign: str, wanted: str) -> bool:
    if sign == ":":
        return wanted in text
    are_numbers = bool(NUMBER.fullmatch(text) and NUMBER.fullmatch(wanted))
    if sign in ORDERINGS:
        return are_numbers and ORDERINGS[sign](float(text), float(wanted))
    return (text == wanted) == (sign == "=")


def _natural(text: str) -> tuple[bool, float, list[str]]:
    """Numbers by size, then words, with "Card 2" before "Card 10"."""
    if NUMBER.fullmatch(text):
        return False, float(text), []
    parts = re.split(r"(\d+)", folded(text))
    return True, 0, [part.zfill(20) if part.isdigit() else part for part in parts]


def in_order(cards: Sequence[Card], column: str, *, descending: bool = False) -> list[Card]:
    """Empty cells come last either way."""
    filled = [card for card in cards if field(card, column)]
    filled.sort(key=lambda card: _natural(field(card, column)), reverse=descending)
    return filled + [card for card in cards if not field(card, column)]


def counts_by(cards: Sequence[Card], column: str) -> list[Count]:
    groups = defaultdict(list)
    for card in in_order(cards, column):
        groups[folded(field(card, column))].append(card)
    return [
        Count(field(group[0], column), len(group), sum(card.quantity for card in group))
        for group in groups.values()
    ]
