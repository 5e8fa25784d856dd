"""Differences within one section, paragraph by paragraph."""

from collections.abc import Iterator, Sequence
from itertools import chain
from threading import Lock
from typing import Literal

from cachetools import LRUCache, cached
from msgspec import Struct, structs

from designlab.designs.diff.alignment import find_edits, in_order, walk
from designlab.designs.diff.blocks import Block, Kind, read_blocks
from designlab.designs.diff.words import Change, Run, Text, diff_texts
from designlab.designs.matching import Pairs, likeness, pair_equal, pair_similar, words_of

State = Literal["same", "added", "removed", "changed", "reformatted"]


class Passage(Struct, frozen=True):
    """A paragraph, list item or table row. `before` and `after` are its Markdown."""

    state: State
    kind: Kind
    depth: int
    # Its bullet or number in each version.
    old_marker: str
    marker: str
    before: str
    after: str
    cells: tuple[tuple[Run, ...], ...]
    # Added or removed here, but only because it stands somewhere else in the other version.
    moved: bool = False

    @property
    def changes_wording(self) -> bool:
        return self.state in ("added", "removed", "changed")


def _rough_size(passages: tuple[Passage, ...]) -> int:
    runs = sum(len(cell) for passage in passages for cell in passage.cells)
    return 1_000 + 200 * runs + sum(500 + 3 * len(p.before + p.after) for p in passages)


# Every filter on Compare, and every page of a diff, asks for the same sections again.
@cached(LRUCache(10_000_000, getsizeof=_rough_size), lock=Lock())
def diff_passages(before: str, after: str) -> tuple[Passage, ...]:
    old, new = read_blocks(before), read_blocks(after)
    passages: list[Passage] = []
    old_at = new_at = 0
    for edit in find_edits([block.shape for block in old], [block.shape for block in new]):
        passages += map(_untouched, old[old_at : edit.old_start], new[new_at : edit.new_start])
        passages += _rewritten(
            old[edit.old_start : edit.old_end], new[edit.new_start : edit.new_end]
        )
        old_at, new_at = edit.old_end, edit.new_end
    return (*passages, *map(_untouched, old[old_at:], new[new_at:]))


def _untouched(old: Block, new: Block) -> Passage:
    return structs.replace(_whole(new, "same", "same"), old_marker=old.marker)


def _rewritten(old: Sequence[Block], new: Sequence[Block]) -> Iterator[Passage]:
    if old and new and len(old) != len(new) and _all_words(old) == _all_words(new):
        # Paragraphs were split, joined or made into a list, and no word changed.
        yield from (_whole(block, "reformatted", "same") for block in new)
        return
    for old_index, new_index in walk(len(old), len(new), _pair(old, new)):
        if old_index is not None and new_index is not None:
            yield _compared(old[old_index], new[new_index])
        elif old_index is not None:
            yield _whole(old[old_index], "removed", "removed")
        elif new_index is not None:
            yield _whole(new[new_index], "added", "added")


def _all_words(blocks: Sequence[Block]) -> list[str]:
    return list(chain.from_iterable(block.wording for block in blocks))


def _pair(old: Sequence[Block], new: Sequence[Block]) -> Pairs:
    pairs: Pairs = {}
    if not old or not new:
        return pairs
    pair_equal([block.wording for block in old], [block.wording for block in new], pairs)
    pair_similar([block.plain for block in old], [block.plain for block in new], pairs, 0.4)
    pairs = in_order(pairs)
    # What is left in the same place on both sides was edited there, if anything of it remains.
    old_at = new_at = 0
    for new_end, old_end in [*sorted(pairs.items()), (len(new), len(old))]:
        if new_end - new_at == old_end - old_at:
            for i, j in zip(range(old_at, old_end), range(new_at, new_end), strict=True):
                if _could_be_edited(old[i], new[j]):
                    pairs[j] = i
        old_at, new_at = old_end + 1, new_end + 1
    return {j: i for j, i in pairs.items() if _is_row(old[i]) == _is_row(new[j])}


def _could_be_edited(old: Block, new: Block) -> bool:
    short = max(len(old.wording), len(new.wording)) <= 4
    return short or likeness(words_of(old.plain), words_of(new.plain)) >= 0.2


def _is_row(block: Block) -> bool:
    return block.kind in ("header", "row")


def _whole(block: Block, state: State, change: Change) -> Passage:
    before = block.source if state in ("same", "removed") else ""
    after = block.source if state != "removed" else ""
    cells = tuple(tuple(cell.runs(change)) for cell in block.cells)
    return Passage(state, block.kind, block.depth, block.marker, block.marker, before, after, cells)


def _compared(old: Block, new: Block) -> Passage:
    state: State = "reformatted" if old.wording == new.wording else "changed"
    cells = tuple(diff_texts(*pair) for pair in _paired_cells(old.cells, new.cells))
    return Passage(
        state, new.kind, new.depth, old.marker, new.marker, old.source, new.source, cells
    )


def _paired_cells(old: Sequence[Text], new: Sequence[Text]) -> Iterator[tuple[Text, Text]]:
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    # A column came or went. Pad the shorter row where the two first differ.
    shared = min(len(old), len(new))
    at = next((i for i in range(shared) if old[i].plain != new[i].plain), shared)
    width = max(len(old), len(new))
    padded = ([*row[:at], *[Text()] * (width - len(row)), *row[at:]] for row in (old, new))
    yield from zip(*padded, strict=True)
