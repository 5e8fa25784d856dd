"""The numbered cards, and the characters whose cells are their powers."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from games.engine import Card, Face, Field, Number, Pick, Rules, Table, Text, Tone, View

DECK, CHARACTERS = "Muster Deck", "Characters"
FREE_STEAL, EXTRA_TURN = "free steal", "extra turn"
TONES: dict[str, Tone] = {"Imps": "red", "Bats": "purple", "Ghosts": "blue", "Pumpkins": "orange"}

_AMOUNT = Number(0, 40, optional=True)
_ROLLS = Pick(["2", "3", "2 or 3"], least=0)
COLUMNS: dict[str, dict[str, Field]] = {
    DECK: {"Suit": Text(20), "Rank": Text(3)},
    CHARACTERS: {
        "Suit": Text(20),
        "Court": Text(20),
        "Steal draws": _AMOUNT,
        "Steal earns": Pick([FREE_STEAL, EXTRA_TURN], least=0),
        "Asks rank on": _ROLLS,
        "Asks suit on": _ROLLS,
        "Failed Ask TP": _AMOUNT,
        "Robbed TP": _AMOUNT,
        "Robbed draws": _AMOUNT,
        "Draw TP": _AMOUNT,
        "Draw price": _AMOUNT,
    },
}
_WORDING = {
    "Steal draws": "A Steal draws {}.",
    "Steal earns": "A Steal earns one {}.",
    "Asks rank on": "Ask for a rank on a {}.",
    "Asks suit on": "Ask for a suit on a {}.",
    "Failed Ask TP": "Failed Ask: +{} TP.",
    "Robbed TP": "Robbed: +{} TP.",
    "Robbed draws": "Robbed: draw {}.",
    "Draw TP": "Roll 1 or 6: +{} TP.",
    "Draw price": "Buy a Draw for {} TP.",
}


def face_of(list_name: str, card: Card) -> Face:
    text = " ".join(_powers(card.values)) if list_name == CHARACTERS else ""
    return Face(card.name, text, TONES.get(card.values["Suit"], "plain"))


def _powers(values: Mapping[str, Any]) -> Iterator[str]:
    for column, wording in _WORDING.items():
        if values[column] or (column == "Draw price" and values[column] is not None):
            yield wording.format(values[column])


@lru_cache(maxsize=64)
def deck_of(rules: Rules) -> dict[str, Card]:
    return {card.key: card for card in rules.lists[DECK] if card.quantity}


@lru_cache(maxsize=64)
def suits_of(rules: Rules) -> dict[str, list[Card]]:
    suits: dict[str, list[Card]] = {}
    for card in deck_of(rules).values():
        suits.setdefault(card.values["Suit"], []).append(card)
    return suits


@lru_cache(maxsize=64)
def characters_of(rules: Rules) -> dict[str, Card]:
    return {card.key: card for card in rules.lists[CHARACTERS]}


def character(table: Table | View, seat: int) -> Card:
    return characters_of(table.rules)[table.get("drafted")[seat]]


def power(table: Table | View, seat: int, column: str) -> Any:
    return character(table, seat).values[column]


def goals(table: Table | View) -> list[str]:
    """The suit of each seat that has drafted."""
    return [characters_of(table.rules)[key].values["Suit"] for key in table.get("drafted")]


def problems_with(rules: Rules) -> Iterator[str]:
    suits = suits_of(rules)
    for card in deck_of(rules).values():
        if card.quantity > 1:
            yield f"“{card.name}” in {DECK} has {card.quantity} copies. Each card must be unique."
    cast = [card for card in rules.lists[CHARACTERS] if card.quantity]
    for card in cast:
        if card.values["Suit"] not in suits:
            yield f"Suit of “{card.name}” in {CHARACTERS} is not a suit of the {DECK}."
    if len({card.values["Suit"] for card in cast}) < rules.players:
        yield f"{CHARACTERS} needs {rules.players} suits for {rules.players} players."
    if len(deck_of(rules)) <= (dealt := rules.players * rules.params["start_cards"]):
        yield f"{DECK} needs more than the {dealt} cards that are dealt."
