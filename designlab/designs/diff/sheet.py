"""What changed on the sheet, line by line."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from designlab.designs.diff.alignment import Edit, find_edits, in_order, walk
from designlab.designs.diff.words import Run, diff_words
from designlab.designs.matching import Pairs, pair_equal, pair_similar

State = Literal["added", "removed", "changed"]

# So that a long run of changes can be spread over pages.
_LINES_A_CHANGE = 100
_ALIKE = 0.5


class SheetLine(Struct, frozen=True):
    # In the later sheet. A removed line has its number in the earlier one.
    number: int
    state: State | Literal["same"]
    before: str
    after: str

    @property
    def depth(self) -> int:
        return max(len(_indent(self.before)), len(_indent(self.after)))

    @property
    def runs(self) -> tuple[Run, ...]:
        """Its indenting comes first, and is marked only where that changed."""
        old, new = _indent(self.before), _indent(self.after)
        if self.state != "changed":
            return Run(old or new), Run((self.before or self.after).lstrip(), self.state)
        shift = Run(new[len(old) :], "added"), Run(old[len(new) :], "removed")
        words = diff_words(self.before.lstrip(), self.after.lstrip())
        return Run(min(old, new)), *(run for run in shift if run.text), *words


class SheetChange(Struct, frozen=True):
    """Neighbouring lines that changed."""

    lines: tuple[SheetLine, ...]
    # The unchanged lines whose blocks they stand in, outermost first.
    within: tuple[SheetLine, ...] = ()

    @property
    def state(self) -> State:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    @property
    def before(self) -> tuple[str, ...]:
        return tuple(line.before for line in self.lines if line.before)

    @property
    def after(self) -> tuple[str, ...]:
        return tuple(line.after for line in self.lines if line.after)

    @property
    def title(self) -> str:
        numbers = [line.number for line in self.lines if line.after or self.state == "removed"]
        return f"lines {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"line {numbers[0]}"


def diff_sheets(before: str, after: str) -> tuple[SheetChange, ...]:
    """Blank lines, and spaces at the ends of lines, are not compared."""
    if before == after:
        return ()
    old, new = _numbered(before), _numbered(after)
    changes = []
    done, above = 0, list[SheetLine]()
    for edit in find_edits([text for _, text in old], [text for _, text in new]):
        for number, text in new[done : edit.new_start]:
            above = [*_outside(text, above), SheetLine(number, "same", text, text)]
        done = edit.new_start
        lines = tuple(_changed_lines(old, new, edit))
        within = _outside(lines[0].after or lines[0].before, above)
        for start in range(0, len(lines), _LINES_A_CHANGE):
            part = lines[start : start + _LINES_A_CHANGE]
            changes.append(SheetChange(part, () if start else within))
    return tuple(changes)


def diff_indented(before: str, after: str) -> tuple[Run, ...]:
    """Like `diff_words`, for a cell whose lines nest."""
    old, new = _numbered(before), _numbered(after)
    lines: list[tuple[Run, ...]] = []
    done = 0
    for edit in find_edits([text for _, text in old], [text for _, text in new]):
        lines += [(Run(f"{text}\n"),) for _, text in new[done : edit.new_start]]
        for line in _changed_lines(old, new, edit):
            if line.state == "changed":
                lines.append((*line.runs, Run("\n")))
            else:
                lines.append((Run(f"{line.before or line.after}\n", line.state),))
        done = edit.new_end
    lines += [(Run(f"{text}\n"),) for _, text in new[done:]]
    *runs, last = (run for line in lines for run in line)
    return (*runs, Run(last.text.removesuffix("\n"), last.change))


def _numbered(sheet: str) -> list[tuple[int, str]]:
    lines = (line.rstrip() for line in sheet.split("\n"))
    return [(number, _indent(line) + line.lstrip()) for number, line in enumerate(lines, 1) if line]


def _indent(line: str) -> str:
    return " " * len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _outside(line: str, above: Sequence[SheetLine]) -> tuple[SheetLine, ...]:
    return tuple(
        outer
        for outer in above
        if _indent(outer.after) < _indent(line) and not outer.after.lstrip().startswith("#")
    )


def _changed_lines(
    old: list[tuple[int, str]], new: list[tuple[int, str]], edit: Edit
) -> Iterator[SheetLine]:
    old, new = old[edit.old_start : edit.old_end], new[edit.new_start : edit.new_end]
    was, now = ([text.lstrip() for _, text in side] for side in (old, new))
    pairs: Pairs = {}
    pair_equal(was, now, pairs)
    pair_similar(was, now, pairs, _ALIKE)
    for a, b in walk(len(old), len(new), in_order(pairs)):
        if a is not None and b is not None:
            line = SheetLine(new[b][0], "changed", old[a][1], new[b][1])
            # Words are compared without their spacing, which can matter here.
            if any(run.change != "same" for run in line.runs):
                yield line
                continue
        if a is not None:
            yield SheetLine(old[a][0], "removed", old[a][1], "")
        if b is not None:
            yield SheetLine(new[b][0], "added", "", new[b][1])
