"""A Player Board: what fits on it, and what it adds up to."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.engine import Piece, Rules, Table, View, listed
from games.samples.stranded.rules import MATERIALS, RAFT, SHIELD, WEAPON

Sight = Table | View
HANDS = 2


def slot_of(card: Piece) -> str:
    """Blank for junk."""
    slot: str = card.values.get("Slot", "")
    return slot.casefold()


def size_of(card: Piece) -> int:
    return card.values["N"] or 0


def total(cards: Iterable[Piece], effect: str) -> int:
    return sum(card.values["N"] for card in cards if card.values["Effect"] == effect)


def attack_of(sight: Sight, seat: int) -> int:
    return int(sight.get(f"level.{seat}")) + total(sight.cards(f"board.{seat}"), "attack")


def hand_limit_of(sight: Sight, seat: int) -> int:
    return int(sight.rules.params["hand_limit"]) + total(sight.cards(f"board.{seat}"), "hand_limit")


def lacking(rules: Rules, cards: Sequence[Piece]) -> dict[str, int]:
    """How much of each material a raft still needs."""
    short = {name: rules.params[f"raft_{name}"] for name in MATERIALS}
    for card in cards:
        if card.values["Effect"] in short and slot_of(card):
            short[card.values["Effect"]] -= card.values["N"]
    return {name: amount for name, amount in short.items() if amount > 0}


def misfit(rules: Rules, board: Sequence[Piece], card: Piece) -> str:
    """Why the card cannot join these. Blank if it can."""
    slot = slot_of(card)
    if not slot:
        return f"{card.name} is junk, and has no place on a board."
    if slot == RAFT:
        material = card.values["Effect"]
        is_needed = total(board, material) < rules.params[f"raft_{material}"]
        return "" if is_needed else f"The raft needs no more {MATERIALS[material]}."
    used = list(map(slot_of, board))
    if slot in (WEAPON, SHIELD) and used.count(WEAPON) + used.count(SHIELD) >= HANDS:
        return "A pirate has only two hands for weapons and shields."
    if slot != WEAPON and slot in used:
        return f"Only one card fits the {slot} slot."
    return ""


def board_misfit(rules: Rules, cards: Sequence[Piece]) -> str:
    cards = sorted(cards, key=size_of, reverse=True)
    reasons = (misfit(rules, cards[:index], card) for index, card in enumerate(cards))
    return next(filter(None, reasons), "")


def fitted(rules: Rules, cards: Iterable[Piece]) -> list[Piece]:
    """As many as fit, the largest first and otherwise in the order given."""
    board: list[Piece] = []
    for card in sorted(filter(slot_of, cards), key=size_of, reverse=True):
        if not misfit(rules, board, card):
            board.append(card)
    return board


def unlike(cards: Iterable[Piece]) -> list[Piece]:
    """One of each, where copies would be the same choice."""
    return list({card.face: card for card in cards}.values())


def spelled(cards: Iterable[Piece]) -> str:
    copies = Counter(card.name for card in cards)
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in copies.items())
