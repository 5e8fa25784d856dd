"""The upgrade kit: what turns the box of one version into that of another."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from designlab.printing.decks import PrintedList
from designlab.printing.typeset.cards import Back, Deck, PrintedCard


class Pull(NamedTuple):
    list_name: str
    card: PrintedCard
    copies: int
    why: str


class Kit(NamedTuple):
    decks: list[Deck]
    pulls: list[Pull]

    @property
    def copies(self) -> int:
        return sum(deck.copies for deck in self.decks)

    @property
    def pulled(self) -> int:
        return sum(pull.copies for pull in self.pulls)


def make_kit(box: Sequence[PrintedList], wanted: Sequence[PrintedList], *, backs: bool) -> Kit:
    """Pieces of card are compared, not rows: one that looks right stays, whatever its history."""
    by_key = {key: card for each in wanted for key, card in _keyed(each) if card.copies}
    by_name = {card.name: card for card in by_key.values()}
    pulls = []
    for each, spares in zip(box, _beyond(box, wanted, backs), strict=True):
        for (key, card), spare in zip(_keyed(each), spares.cards, strict=True):
            if spare.copies:
                why = _why(card, spare.copies, by_key.get(key) or by_name.get(card.name))
                pulls.append(Pull(each.deck.name, card, spare.copies, why))
    return Kit(_beyond(wanted, box, backs), pulls)


def _beyond(own: Sequence[PrintedList], other: Sequence[PrintedList], backs: bool) -> list[Deck]:
    """The own decks, with only the copies that the others cannot supply."""
    stock: Counter[tuple[Hashable, Back | None]] = Counter()
    for _, _, deck in other:
        for card in deck.cards:
            stock[card.face.as_drawn, deck.back if backs else None] += card.copies
    decks = []
    for _, _, deck in own:
        cards = []
        for card in deck.cards:
            piece = card.face.as_drawn, deck.back if backs else None
            found = min(card.copies, stock[piece])
            stock[piece] -= found
            cards.append(replace(card, copies=card.copies - found))
        decks.append(replace(deck, cards=tuple(cards)))
    return decks


def _keyed(printed: PrintedList) -> Iterator[tuple[str, PrintedCard]]:
    return zip((row.key for row in printed.card_list.cards), printed.deck.cards, strict=True)


def _why(card: PrintedCard, pulled: int, after: PrintedCard | None) -> str:
    if pulled < card.copies:
        return f"Fewer copies: keep {card.copies - pulled}"
    if not after:
        return "No longer in the game"
    if after.name != card.name:
        return f"Replaced by {after.name}"
    return f"Replaced: new {'back' if after.face.as_drawn == card.face.as_drawn else 'face'}"
