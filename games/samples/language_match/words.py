"""The cards. A card's name is its front, and the English is on its back."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from games.engine import Card, Field, Piece, Rules, Text

STACK, HARD = "Stack", "Hard words"
COLUMNS: dict[str, Field] = {
    "English": Text(40),
    "Pronunciation": Text(40, optional=True),
    "Picture": Text(8, optional=True),
    "Flag": Text(8, optional=True),
}


@lru_cache(maxsize=64)
def words_of(rules: Rules) -> dict[str, Card]:
    return {card.key: card for name in (STACK, HARD) for card in rules.lists[name]}


def meaning(card: Card | Piece) -> str:
    english: str = card.values["English"]
    return english.casefold()


def spoken(card: Card | Piece) -> str:
    sound = card.values["Pronunciation"]
    return f"“{card.name}” ({sound})" if sound else f"“{card.name}”"


def copies(rules: Rules, list_name: str) -> int:
    return sum(card.quantity for card in rules.lists[list_name])


def problems_with(rules: Rules) -> Iterator[str]:
    for card in words_of(rules).values():
        if card.quantity > 1:
            yield f"“{card.name}” has {card.quantity} copies. Each word must be on one card."
    meanings = Counter(meaning(card) for card in rules.lists[STACK] if card.quantity)
    for english, count in meanings.items():
        if count != 2:
            yield f"{STACK} needs two cards that mean “{english}”, but has {count}."
    if not meanings:
        yield f"{STACK} needs at least one pair of cards."
    if rules.params["hard_words"] == "on" and not copies(rules, HARD):
        yield f"To play with hard words, add a card list named “{HARD}”."
