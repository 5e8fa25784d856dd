"""Nests lines by their indenting."""

from dataclasses import dataclass, field, replace

from games.sheet.language.formulas import Span
from games.sheet.language.limits import DEEPEST_BLOCK
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import INVISIBLE
from games.sheet.language.tree import Line

_WIDTHS = str.maketrans({"\u3000": "  ", **dict.fromkeys(INVISIBLE, "")})


@dataclass(slots=True)
class Entry:
    line: Line
    indent: str
    block: "list[Entry]" = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.indent.translate(_WIDTHS).expandtabs(4))

    def finished(self) -> Line:
        if not self.block:
            return self.line
        return replace(self.line, block=tuple(entry.finished() for entry in self.block))


def nested(entries: list[Entry], is_cell: bool, mistakes: list[Mistake]) -> tuple[Line, ...]:
    """Each line belongs to the nearest line above it that is indented less."""
    if not entries:
        return ()
    # Text pasted from a page is often indented as a whole.
    margin = min(entries, key=lambda entry: entry.width)
    first = entries[0]
    if first.width > margin.width and not is_cell:
        message = "This line is indented, but there is no line above for it to belong to."
        mistakes.append(_reindented(first, margin, message))
    for entry in entries:
        if entry.line.span.line == first.line.span.line:
            entry.indent = margin.indent
    top: list[Entry] = []
    parents: list[Entry] = []
    was_too_deep = False
    for entry in entries:
        while parents and parents[-1].width >= entry.width:
            parents.pop()
        siblings = parents[-1].block if parents else top
        if parents and siblings and _is_between(entry, parents[-1], siblings[0]):
            message = (
                f"This line does not line up with line {siblings[0].line.span.line} or with "
                f"line {parents[-1].line.span.line}. Indent it like the one that it goes with."
            )
            mistakes.append(_reindented(entry, siblings[0], message))
        siblings.append(entry)
        if len(parents) < DEEPEST_BLOCK:
            parents.append(entry)
        elif len(siblings) > 1 and entry.width > siblings[-2].width and not was_too_deep:
            message = f"Blocks can go {DEEPEST_BLOCK} deep. Put the inner ones in a “to” block."
            mistakes.append(Mistake(message, entry.line.span))
            was_too_deep = True
    return tuple(entry.finished() for entry in top)


def _is_between(entry: Entry, parent: Entry, sibling: Entry) -> bool:
    """Whether it could as well be meant to follow its parent as to be inside it."""
    return sibling.width - entry.width >= entry.width - parent.width


def _reindented(entry: Entry, like: Entry, message: str) -> Mistake:
    return Mistake(message, Span(entry.line.span.line, 0, len(entry.indent)), fix=like.indent)
