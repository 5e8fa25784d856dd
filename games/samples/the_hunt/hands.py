"""What a hand holds, and how many cards it still lacks for each thing that an animal needs."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import TypeVar

from games.samples.the_hunt.deck import ACE, RANKS, AnyCard

HAND_SIZE = 5
RUN, FLUSH, LEFTOVER_PAIR = "run of four", "five of one suit", "leftover pair"
# How many cards each takes.
NEEDS = {
    "two pairs": 4,
    RUN: 4,
    "three of a kind": 3,
    FLUSH: 5,
    "full house": 5,
    "four of a kind": 4,
    LEFTOVER_PAIR: 2,
}
# Cards of one rank, then of another.
_SETS = {
    "two pairs": (2, 2),
    "three of a kind": (3,),
    "full house": (3, 2),
    "four of a kind": (4,),
    LEFTOVER_PAIR: (2,),
}

# All that matters of a hand: its ranks in order, and the length of its longest suit.
Shape = tuple[tuple[int, ...], int]
C = TypeVar("C", bound=AnyCard)


def shape_of(cards: Sequence[AnyCard]) -> Shape:
    suits = [card.values["Suit"] for card in cards]
    ranks = sorted([RANKS[card.values["Rank"]] for card in cards])
    return tuple(ranks), max(map(suits.count, suits), default=0)


def shapes_without_each(cards: Sequence[AnyCard]) -> list[Shape]:
    """The shape left by each discard. It is worked out on every turn, hence not by `shape_of`."""
    suits = [card.values["Suit"] for card in cards]
    ranks = [RANKS[card.values["Rank"]] for card in cards]
    lengths = list(map(suits.count, suits))
    in_order, longest = tuple(sorted(ranks)), max(lengths)
    one_suit_is_longest = lengths.count(longest) == longest
    shapes = []
    for rank, length in zip(ranks, lengths, strict=True):
        at = in_order.index(rank)
        shortened = one_suit_is_longest and length == longest
        shapes.append((in_order[:at] + in_order[at + 1 :], longest - shortened))
    return shapes


def lacking(shape: Shape, ace: str) -> dict[str, int]:
    ranks, longest_suit = shape
    return {FLUSH: max(0, NEEDS[FLUSH] - longest_suit), **_lacking_ranks(ranks, ace)}


@cache
def _lacking_ranks(ranks: tuple[int, ...], ace: str) -> dict[str, int]:
    counts = sorted(Counter(ranks).values(), reverse=True)
    lacks = {needs: sum(sizes) - sum(map(min, sizes, counts)) for needs, sizes in _SETS.items()}
    held = set(ranks)
    return lacks | {RUN: min(len(run - held) for run in _runs(ace))}


@cache
def _runs(ace: str) -> list[set[int]]:
    """Runs do not wrap: an ace is before the two or after the king."""
    order = [ACE] * (ace != "high") + list(range(2, ACE)) + [ACE] * (ace != "low")
    return [set(order[low : low + NEEDS[RUN]]) for low in range(len(order) - NEEDS[RUN] + 1)]


def cards_for(needs: str, hand: Sequence[C], ace: str) -> tuple[C, ...]:
    """The cards that meet the need, or none. Where there is a choice, the first in the hand."""
    if not lacking(shape_of(hand), ace)[needs]:
        for cards in combinations(hand, NEEDS[needs]):
            if not lacking(shape_of(cards), ace)[needs]:
                return cards
    return ()
