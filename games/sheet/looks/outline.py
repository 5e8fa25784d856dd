"""What a sheet's text says about how its table should be drawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from games.sheet.language import tree
from games.sheet.language.formulas import Binary, Call, Formula, Name, Node, Possession
from games.sheet.looks.stored import slot_name

PLACE_SHAPES = ("pile", "hand", "row")


@dataclass(frozen=True, slots=True)
class Holding:
    key: str
    label: str
    # A place's shape, or "counter", "flag", "note" or "pawn".
    shape: str
    # "player", "team", "card" or "space", or "" for the table.
    owner: str
    # A place that starts with cards, or a value that is given a start.
    has_start: bool = False

    def slot(self, index: int = 0) -> str:
        return slot_name(self.key, self.owner, index)


def label(name: str) -> str:
    """`pot` is "Pot", and `victory_points` and `VictoryPoints` are "Victory points"."""
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", name)
    words = " ".join(words.replace("_", " ").split()) or name
    return words[:1].upper() + words[1:]


def nodes_in(node: Any) -> Iterator[Node]:
    unread = [node]
    while unread:
        each = unread.pop()
        if isinstance(each, tuple):
            unread += reversed(each)
        elif isinstance(each, Node):
            yield each
            unread += [getattr(each, part.name) for part in fields(each)[:0:-1]]


def key_of(formula: Formula | tree.Range | None) -> str:
    """The name that `hand` and `rival's hand` end in."""
    if isinstance(formula, Possession):
        return formula.name.key
    return formula.key if isinstance(formula, Name) else ""


class Outline:
    def __init__(self, sheet: tree.Sheet) -> None:
        self.sheet = sheet
        self.nodes = list(nodes_in(sheet.lines))
        declared = [line.sentence for line in sheet.lines]
        self.boards = [each for each in declared if isinstance(each, tree.Track | tree.Grid)]
        self.dice = {each.name.key: each for each in declared if isinstance(each, tree.Die)}
        self.teams = [
            label(name.text)
            for each in declared
            if isinstance(each, tree.Teams)
            for name in each.names
        ]
        self.holdings = list(_holdings(sheet.lines, ""))
        if self.teams:
            self.holdings.insert(0, Holding("team", "Team", "note", "player"))
        self.of = {
            owner: [holding for holding in self.holdings if holding.owner == owner]
            for owner in ("", "player", "team", "card", "space")
        }
        self.rolled = {node.name.key for node in self.nodes if isinstance(node, tree.Roll)}
        self.drawn_from = {key_of(n.source) for n in self.nodes if isinstance(n, tree.Draw)}
        # Places whose order the rules read, and which therefore are never sorted.
        self.ordered = {
            key_of(node.arguments[0])
            for node in self.nodes
            if isinstance(node, Call) and node.name.key in ("first", "top", "item")
            if node.arguments
        }
        counted = {key_of(n.target) for n in self.nodes if isinstance(n, tree.Add | tree.Take)}
        assigned = {key_of(n.target) for n in self.nodes if isinstance(n, tree.Set)}
        counters = {each.key: each for each in self.of["player"] if each.shape == "counter"}
        # Counters that are only ever worked out, such as a final score, mean nothing until then.
        self.worked_out = {
            key for key, each in counters.items() if key in assigned - counted if not each.has_start
        }
        self.score_parts = self._score_parts(counters)

    def _score_parts(self, counters: dict[str, Holding]) -> list[tuple[Holding, int]]:
        """The counters that the score is a plain sum of, each with its sign."""
        sums = [
            n.value for n in self.nodes if isinstance(n, tree.Set) and key_of(n.target) == "score"
        ]
        sums += [n.rankings[0].by for n in self.nodes if isinstance(n, tree.Finish) and n.rankings]
        for formula in sums:
            terms = [(key_of(term), sign) for term, sign in _terms(formula, 1)]
            if len(terms) > 1 and all(key in counters and key != "score" for key, _ in terms):
                return [(counters[key], sign) for key, sign in terms]
        return []


def _terms(formula: Formula, sign: int) -> Iterator[tuple[Formula, int]]:
    if isinstance(formula, Binary) and formula.operator in ("+", "-"):
        yield from _terms(formula.left, sign)
        yield from _terms(formula.right, sign if formula.operator == "+" else -sign)
    else:
        yield formula, sign


def _holdings(lines: tuple[tree.Line, ...], owner: str) -> Iterator[Holding]:
    for line in lines:
        match line.sentence:
            case tree.EachHas(owner=each):
                yield from _holdings(line.block, each)
            case tree.Place(shape=shape, name=named, source=source):
                name = named or Name(shape)
                yield Holding(name.key, label(name.text), shape, owner, source is not None)
            case tree.Value(shape=kind, name=name, start=start):
                yield Holding(name.key, label(name.text), kind, owner, start is not None)
            case tree.Pawn(name=name):
                yield Holding(name.key, label(name.text), "pawn", owner)
