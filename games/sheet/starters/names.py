"""Finding and replacing the names in a sheet's text, leaving all else as it was typed."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from itertools import chain, count

from games.sheet.language.formulas import Name, Node
from games.sheet.language.tree import Sheet


def key_of(name: str) -> str:
    return Name(name).key


def nodes_in(part: object) -> Iterator[Node]:
    if isinstance(part, Sheet):
        yield from nodes_in(part.lines)
    elif isinstance(part, Node):
        yield part
        for field in fields(part):
            yield from nodes_in(getattr(part, field.name))
    elif type(part) is tuple:
        for each in part:
            yield from nodes_in(each)


def names_in(part: object) -> list[Name]:
    return [node for node in nodes_in(part) if isinstance(node, Name)]


def free_name(wishes: tuple[str, ...], taken: Collection[str]) -> str:
    """The first wish whose key is not taken, or else the first with a number after it."""
    gap = " " if " " in wishes[0] or wishes[0][0].isupper() else "_"
    numbered = (f"{wishes[0]}{gap}{number}" for number in count(2))
    return next(name for name in chain(wishes, numbered) if key_of(name) not in taken)


def rewritten(text: str, changes: list[tuple[Node, str]]) -> str:
    lines = text.split("\n")
    for (line, start, end), new in sorted({n.span: new for n, new in changes}.items())[::-1]:
        lines[line - 1] = lines[line - 1][:start] + new + lines[line - 1][end:]
    return "\n".join(lines)
