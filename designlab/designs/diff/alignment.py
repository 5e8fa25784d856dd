"""Lining up two sequences: of words, of paragraphs, of sections."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from designlab.designs.matching import Pairs

# Work grows with the product of the two lengths. Past this, the sequences are first cut into
# pieces at phrases that occur once in each.
_QUICK_PAIRS = 25_000_000
_PIECE = 1000


class Edit(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def find_edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    numbers: dict[Hashable, int] = {}
    first, second = ([numbers.setdefault(x, len(numbers)) for x in side] for side in (old, new))
    cuts = _cuts(first, second) if len(old) * len(new) > _QUICK_PAIRS else []
    edits = []
    for (a, b), (a_end, b_end) in pairwise([(0, 0), *cuts, (len(old), len(new))]):
        # The exact method keeps a bit for every pair of items; the other needs no such table.
        method = LCSseq if (a_end - a) * (b_end - b) <= _QUICK_PAIRS else Levenshtein
        old_at, new_at = a, b
        for same in method.editops(first[a:a_end], second[b:b_end]).as_matching_blocks():
            if a + same.a > old_at or b + same.b > new_at:
                edits.append(Edit(old_at, a + same.a, new_at, b + same.b))
            old_at, new_at = a + same.a + same.size, b + same.b + same.size
    return edits


def _cuts(old: list[int], new: list[int]) -> list[tuple[int, int]]:
    old_places, new_places = _unique_phrases(old), _unique_phrases(new)
    shared = {at: old_places[phrase] for phrase, at in new_places.items() if phrase in old_places}
    cuts = [(0, 0)]
    for new_at, old_at in sorted(in_order(shared).items()):
        if new_at - cuts[-1][1] >= _PIECE:
            cuts.append((old_at, new_at))
    return cuts[1:]


def _unique_phrases(items: list[int]) -> dict[tuple[int, int, int], int]:
    phrases = list(zip(items, items[1:], items[2:], strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def in_order(pairs: Pairs) -> Pairs:
    """The most pairs that do not cross each other. The rest have moved."""
    ends: list[int] = []
    last: list[int] = []
    previous: dict[int, int | None] = {}
    for new_index in sorted(pairs):
        length = bisect_left(ends, pairs[new_index])
        ends[length : length + 1] = [pairs[new_index]]
        last[length : length + 1] = [new_index]
        previous[new_index] = last[length - 1] if length else None
    kept = {}
    at = last[-1] if last else None
    while at is not None:
        kept[at] = pairs[at]
        at = previous[at]
    return kept


def walk(old_count: int, new_count: int, pairs: Pairs) -> Iterator[tuple[int | None, int | None]]:
    """(old, new) indexes in the new order, with each removed thing where it used to be."""
    taken = set(pairs.values())
    staying = in_order(pairs)
    old_at = new_at = 0
    for new_index, old_index in [*sorted(staying.items()), (new_count, old_count)]:
        yield from ((i, None) for i in range(old_at, old_index) if i not in taken)
        yield from ((pairs.get(i), i) for i in range(new_at, min(new_index + 1, new_count)))
        old_at, new_at = old_index + 1, new_index + 1
