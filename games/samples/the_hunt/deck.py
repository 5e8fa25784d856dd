"""The standard 52 cards."""

import re
from collections.abc import Iterable

from games.engine import Card, Face, Field, Pick, Piece

DECK = "Playing cards"
ACE = 14
RANKS = {str(n): n for n in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": ACE}
SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
COLUMNS: dict[str, Field] = {"Rank": Pick(list(RANKS)), "Suit": Pick(list(SUITS))}
CARDS = [
    Card(f"{rank}{suit[0]}".lower(), f"{rank}{sign}", cells=cells, values=dict(cells))
    for rank in RANKS
    for suit, sign in SUITS.items()
    for cells in [{"Rank": rank, "Suit": suit}]
]

AnyCard = Card | Piece

_TYPED = {typed: card for card in CARDS for typed in (card.key, card.name.lower())}


def rank_of(card: AnyCard) -> int:
    return RANKS[card.values["Rank"]]


def face_of(card: Card) -> Face:
    is_red = card.values["Suit"] in ("hearts", "diamonds")
    return Face(card.name, tone="red" if is_red else "black", glyph=SUITS[card.values["Suit"]])


def spelled(cards: Iterable[AnyCard]) -> str:
    return " ".join(card.name for card in sorted(cards, key=rank_of))


def typed_cards(text: str) -> list[Card] | None:
    """Cards typed like "7s 10h K♦", or None if any is not a card."""
    # A phone's keyboard follows a suit with the selector that makes it an emoji.
    words = re.findall(r"[^\s,]+", text.lower().replace("\N{VARIATION SELECTOR-16}", ""))
    return [_TYPED[word] for word in words] if set(words) <= set(_TYPED) else None
