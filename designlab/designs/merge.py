"""Two people's edits of one text, put together line by line."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from designlab.designs.diff.alignment import find_edits

Keep = Literal["mine", "theirs", "both"]


class Clash(NamedTuple):
    mine: str
    theirs: str


class Merged(NamedTuple):
    text: str
    clashes: tuple[Clash, ...]


class _Change(NamedTuple):
    start: int
    end: int
    lines: list[str]
    is_mine: bool


def merge_texts(base: str, mine: str, theirs: str, keep: Keep = "both") -> Merged:
    """`mine` and `theirs` were both edited from `base`. `keep` settles the lines that clash."""
    if base == theirs or mine == theirs:
        return Merged(mine, ())
    if base == mine:
        return Merged(theirs, ())
    original = _lines(base)
    changes = [*_changes(original, theirs, False), *_changes(original, mine, True)]
    lines: list[str] = []
    clashes = []
    done = 0
    for group in _overlapping(changes):
        start, end = group[0].start, max(change.end for change in group)
        was = original[start:end]
        ours, others = (_applied(original, start, end, group, side) for side in (True, False))
        merged = _without_clash(was, ours, others)
        if merged is None:
            clashes.append(Clash("".join(ours).strip("\n"), "".join(others).strip("\n")))
            merged = {"mine": ours, "theirs": others, "both": others + ours}[keep]
        lines += original[done:start] + merged
        done = end
    ending = mine[len(mine.rstrip("\n")) :]
    return Merged("".join(lines + original[done:]).lstrip("\n") + ending, tuple(clashes))


def _lines(text: str) -> list[str]:
    """Each line takes the blank lines before it, which by themselves would match any others."""
    return re.findall(r"\n+[^\n]+", "\n\n" + text.strip("\n"))


def _changes(original: list[str], text: str, is_mine: bool) -> Iterator[_Change]:
    lines = _lines(text)
    for edit in find_edits(original, lines):
        yield _Change(edit.old_start, edit.old_end, lines[edit.new_start : edit.new_end], is_mine)


def _overlapping(changes: list[_Change]) -> Iterator[list[_Change]]:
    group: list[_Change] = []
    end = 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        same_place = bool(group) and change.end == end == group[-1].start
        if group and change.start >= end and not same_place:
            yield group
            group = []
        group.append(change)
        end = max(end, change.end)
    if group:
        yield group


def _applied(
    original: list[str], start: int, end: int, group: list[_Change], is_mine: bool
) -> list[str]:
    lines = []
    for change in group:
        if change.is_mine == is_mine:
            lines += original[start : change.start] + change.lines
            start = change.end
    return lines + original[start:end]


def _without_clash(was: list[str], ours: list[str], others: list[str]) -> list[str] | None:
    if others in (was, ours):
        return ours
    if ours == was:
        return others
    if not was:
        return others + ours
    if len(was) == len(ours) == len(others):
        rows = list(zip(was, ours, others, strict=True))
        if all(old in (our, other) or our == other for old, our, other in rows):
            return [other if our == old else our for old, our, other in rows]
    return None
