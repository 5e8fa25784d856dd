"""Lining up two sequences: of words, of paragraphs, of sections."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from designlab.designs.matching import Pairs

# The exact method keeps a bit for every pair of items. Past this, one that needs no such table.
_EXACT_PAIRS = 400_000_000


class Edit(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def find_edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    numbers: dict[Hashable, int] = {}
    first, second = ([numbers.setdefault(x, len(numbers)) for x in side] for side in (old, new))
    method = LCSseq if len(old) * len(new) <= _EXACT_PAIRS else Levenshtein
    edits = []
    old_at = new_at = 0
    for same in method.editops(first, second).as_matching_blocks():
        if same.a > old_at or same.b > new_at:
            edits.append(Edit(old_at, same.a, new_at, same.b))
        old_at, new_at = same.a + same.size, same.b + same.size
    return edits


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
