"""Putting lines of text together. A list of conditions must all hold."""

from collections.abc import Iterable, Sequence

from games.sheet.language.formulas import Label
from games.sheet.language.printer import INDENT, label_text
from games.sheet.language.tokens import typed_lines

Lines = list[str]
Conditions = Sequence[str]
# Unknown to the checker, which so points at what the designer had left unfinished.
UNFINISHED = "[fill this in]"


def block(heading: str, lines: Iterable[str]) -> Lines:
    """Nothing, if there is nothing to put in it."""
    inner = [INDENT + line for line in lines]
    return [heading, *inner] if inner else []


def clause(keyword: str, conditions: Conditions) -> str:
    return f" {keyword} {' and '.join(conditions)}" if conditions else ""


def guarded(conditions: Conditions, lines: Lines) -> Lines:
    if not conditions:
        return lines
    if len(lines) == 1 and not (lines[0].startswith("ask ") or " if " in lines[0]):
        return [lines[0] + clause("if", conditions)]
    return block(clause("if", conditions).strip(), lines)


def any_of(ways: Sequence[Conditions]) -> str:
    """Without brackets round the whole."""
    joined = [" and ".join(way) or "yes" for way in ways]
    is_mixed = len(ways) > 1
    return " or ".join(f"({each})" if is_mixed and " and " in each else each for each in joined)


def none_of(ways: Sequence[Conditions]) -> str:
    is_one_call = len(ways) == 1 and len(ways[0]) == 1 and ways[0][0].startswith("any(")
    return f"not {any_of(ways)}" if is_one_call else f"not ({any_of(ways)})"


def label(text: str, gap: str = "", before: str = "") -> str:
    """The designer's words stay words. `gap` and `before` are formulas to fill in."""
    words = label_text(Label((text,)))[1:-1]
    return '"' + (before and f"{{{before}}}: ") + words + (gap and f" {{{gap}}}") + '"'


def comment(text: str) -> Lines:
    return [f"# {line}" for line in typed_lines(text)]
