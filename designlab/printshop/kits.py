"""The upgrade kit: what turns the box of one version into that of another."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from designlab.printing.cards import Back, Deck, Face, PrintedCard
from designlab.printshop.decks import PrintedList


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

    def piece(deck: Deck, card: PrintedCard) -> tuple[Face, Back | None]:
        return card.face, deck.back if backs else None

    def lacking(own: Sequence[PrintedList], other: Sequence[PrintedList]) -> list[Deck]:
        stock: Counter[tuple[Face, Back | None]] = Counter()
        for each in other:
            for card in each.deck.cards:
                stock[piece(each.deck, card)] += card.copies
        decks = []
        for each in own:
            cards = []
            for card in each.deck.cards:
                found = min(card.copies, stock[piece(each.deck, card)])
                stock[piece(each.deck, card)] -= found
                cards.append(replace(card, copies=card.copies - found))
            decks.append(replace(each.deck, cards=tuple(cards)))
        return decks

    successors = {
        row.key: card
        for each in wanted
        for row, card in zip(each.card_list.cards, each.deck.cards, strict=True)
        if card.copies
    }
    by_name = {card.name: card for card in successors.values()}
    pulls = [
        Pull(each.deck.name, card, spare.copies, _why(card, spare.copies, after))
        for each, spares in zip(box, lacking(box, wanted), strict=True)
        for row, card, spare in zip(each.card_list.cards, each.deck.cards, spares.cards, strict=True)
        if spare.copies
        for after in [successors.get(row.key) or by_name.get(card.name)]
    ]
    return Kit(lacking(wanted, box), pulls)


def _why(card: PrintedCard, pulled: int, after: PrintedCard | None) -> str:
    if pulled < card.copies:
        return f"Fewer copies: keep {card.copies - pulled}"
    if not after:
        return "No longer in the game"
    if after.name != card.name:
        return f"Replaced by {after.name}"
    return "Replaced: new back" if after.face == card.face else "Replaced: new face"
