"""Finding things in a sheet's tree."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import Any

from games.sheet.language import tree
from games.sheet.language.formulas import Name, Node


def children(part: Any) -> tuple[Any, ...]:
    if isinstance(part, Node):
        return tuple(getattr(part, field.name) for field in fields(part) if field.compare)
    return part if isinstance(part, tuple) else ()


def nodes_in(part: Any) -> Iterator[Node]:
    if isinstance(part, Node):
        yield part
    for child in children(part):
        yield from nodes_in(child)


def mentions(part: Any, keys: Collection[str]) -> bool:
    return any(isinstance(node, Name) and node.key in keys for node in nodes_in(part))


def with_their_users(sheet: tree.Sheet, keys: Collection[str]) -> frozenset[str]:
    """These names, and every definition and `to` that comes to one of them."""
    users: dict[str, list[str]] = {}
    for line in sheet.lines:
        if isinstance(line.sentence, tree.Define | tree.To):
            for node in nodes_in(line):
                if isinstance(node, Name):
                    users.setdefault(node.key, []).append(line.sentence.name.key)
    found, unfollowed = set(keys), list(keys)
    while unfollowed:
        fresh = set(users.get(unfollowed.pop(), ())) - found
        found |= fresh
        unfollowed += fresh
    return frozenset(found)


def declarations(sheet: tree.Sheet) -> Iterator[tuple[str, str, tree.Sentence]]:
    """The owner, key and sentence of each place, value, pawn and board."""
    for line in sheet.lines:
        owner = line.sentence.owner if isinstance(line.sentence, tree.EachHas) else "table"
        for sentence in [each.sentence for each in ([line] if owner == "table" else line.block)]:
            if isinstance(sentence, tree.Place):
                yield owner, sentence.name.key if sentence.name else sentence.shape, sentence
            elif isinstance(sentence, tree.Value | tree.Pawn | tree.Track | tree.Grid):
                yield owner, sentence.name.key, sentence


def given_in(line: tree.Line) -> set[str]:
    """The names that a line and its block give."""
    given = set()
    for node in nodes_in(line):
        if isinstance(node, tree.Let | tree.ForEach | tree.Draw | tree.Roll | tree.Question):
            given |= {node.name.key} if node.name else set()
        elif isinstance(node, tree.To):
            given |= {name.key for name in node.parameters}
    return given
