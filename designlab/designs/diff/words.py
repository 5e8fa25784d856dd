"""Differences by word within one paragraph or cell."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from designlab.designs.diff.alignment import Edit, find_edits
from designlab.designs.matching import UNSPACED

Change = Literal["same", "added", "removed"]

# A number is one word and so is the "VP" of "3VP". Each word takes the space that follows it.
_MARKS = r"\u0300-\u036f\u0900-\u0963\ufe0f"
_LETTER = rf"[^\W\d_{UNSPACED}]"
_WORD = re.compile(rf"\s*(?:{_LETTER}+(?:(?:[{_MARKS}]+|'(?={_LETTER})){_LETTER}*)*|\d+|\S)\s*")
_SAME_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Run(Struct, frozen=True, gc=False):
    text: str
    change: Change = "same"
    # Any of "bold", "italic", "code" and "struck", with spaces between.
    style: str = ""


class Text(Struct, frozen=True):
    """Words as a reader sees them."""

    plain: str = ""
    # Where each stretch of one style begins, and the styles.
    starts: tuple[int, ...] = (0,)
    styles: tuple[str, ...] = ("",)

    def runs(self, change: Change, start: int = 0, end: int | None = None) -> Iterator[Run]:
        end = len(self.plain) if end is None else end
        index = bisect_right(self.starts, start)
        while start < end:
            stop = min(end, self.starts[index]) if index < len(self.starts) else end
            yield Run(self.plain[start:stop], change, self.styles[index - 1])
            start, index = stop, index + 1


def diff_words(before: str, after: str) -> tuple[Run, ...]:
    """Runs that read as `after` without the removed ones, and as `before` without the added."""
    return diff_texts(Text(before), Text(after))


def wording(text: str) -> tuple[str, ...]:
    """What is left to compare once spacing and the shape of quotation marks are set aside."""
    return tuple(map(str.strip, _split(text)))


def diff_texts(old: Text, new: Text) -> tuple[Run, ...]:
    old_words, new_words = _split(old.plain), _split(new.plain)
    old_at, new_at = ([0, *accumulate(map(len, words))] for words in (old_words, new_words))
    runs: list[Run] = []
    done = 0
    for edit in _readable_edits(list(map(str.strip, old_words)), list(map(str.strip, new_words))):
        old_start, old_end = old_at[edit.old_start], old_at[edit.old_end]
        new_start, new_end = new_at[edit.new_start], new_at[edit.new_end]
        # Space that both sides have around an edit is no part of it; space that one has, is.
        old_gap, new_gap = _space_before(old.plain, old_start), _space_before(new.plain, new_start)
        if bool(old_gap) != bool(new_gap) and done <= new_start - new_gap:
            old_start, new_start = old_start - old_gap, new_start - new_gap
        old_gap, new_gap = _space_before(old.plain, old_end), _space_before(new.plain, new_end)
        if old_gap and new_gap and old_end > old_start and new_end > new_start:
            old_end, new_end = old_end - old_gap, new_end - new_gap
        runs += new.runs("same", done, new_start)
        runs += old.runs("removed", old_start, old_end)
        runs += new.runs("added", new_start, new_end)
        done = new_end
    return (*runs, *new.runs("same", done))


def _split(text: str) -> list[str]:
    return _WORD.findall(text.rstrip().translate(_SAME_QUOTES))


def _space_before(text: str, end: int) -> int:
    start = end
    while start and text[start - 1].isspace():
        start -= 1
    return end - start


def _readable_edits(old: list[str], new: list[str]) -> list[Edit]:
    """The shortest edits catch on every "the" and comma. Join those that a reader sees as one."""
    edits: list[Edit] = []
    for edit in find_edits(old, new):
        while edits and (joined := _joined(edits[-1], edit, old, new)):
            edits.pop()
            edit = joined
        edits.append(edit)
    return edits


def _joined(first: Edit, second: Edit, old: list[str], new: list[str]) -> Edit | None:
    gap = second.old_start - first.old_end
    if gap > 8:
        return None
    whole = Edit(first.old_start, second.old_end, first.new_start, second.new_end)
    between = old[first.old_end : second.old_start]
    ends = (whole.old_end - gap, whole.new_end - gap)
    if old[ends[0] : whole.old_end] == between == new[ends[1] : whole.new_end]:
        return whole._replace(old_end=ends[0], new_end=ends[1])
    sizes = [max(e.old_end - e.old_start, e.new_end - e.new_start) for e in (first, second)]
    rewritten = whole.old_end - whole.old_start > gap and whole.new_end - whole.new_start > gap
    return whole if rewritten and gap <= 2 and gap < min(sizes) else None
