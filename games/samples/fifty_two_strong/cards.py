"""The creatures, and the ways in which they beat each other."""

from collections.abc import Iterable
from itertools import combinations

from games.engine import Card, Face, Field, Number, Pick, Piece, Table, View
from games.samples.fifty_two_strong.quest import COLUMNS

CREATURES = "Creatures"
SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
FIELDS: dict[str, Field] = {"Value": Number(1, 99), "Suit": Pick(list(SUITS))}

Attack = tuple[Piece, ...]


def value(card: Card | Piece) -> int:
    return int(card.values["Value"])


def rank(number: int) -> str:
    return {1: "A", 11: "J", 12: "Q", 13: "K"}.get(number, str(number))


def face_of(card: Card) -> Face:
    sign = SUITS[card.values["Suit"]]
    return Face(rank(value(card)) + sign, tone="red" if sign in "♦♥" else "black", glyph=sign)


def spelled(cards: Iterable[Piece]) -> str:
    return " + ".join(card.face.name for card in cards)


def arms(table: Table | View) -> list[Piece]:
    return [*table.cards("hand"), *table.cards("weapon")]


def exposed(table: Table | View) -> dict[int, Piece]:
    """By column."""
    piles = {column: table.cards(f"column_{column}") for column in range(COLUMNS)}
    return {column: cards[-1] for column, cards in piles.items() if cards}


def attacks(table: Table | View) -> dict[int, list[Attack]]:
    """The ways to beat each column that can be beaten, those with the fewest cards first."""
    cards, totals = arms(table), dict[int, list[Attack]]()
    for size in range(1, table.rules.params["combo_size"] + 1):
        for attack in combinations(cards, size):
            totals.setdefault(sum(map(value, attack)), []).append(attack)
    targets = exposed(table).items()
    return {column: totals[value(card)] for column, card in targets if value(card) in totals}
