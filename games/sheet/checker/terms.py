"""A formula with its names looked up and its kind known. This is what a back end compiles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.sheet.checker.kinds import NEVER, Kind
from games.sheet.language.mistakes import Cell
from games.sheet.machine.program import Holding


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """Besides the language's operators and functions, `op` is one of these.

    - "constant", with its value
    - "given", with the name's key; "argument", with its position among a definition's names or a
      formula cell's `this` and `that`; "it", with its position among the `it`s, outermost first
    - "owner", the owner of a starting value; "player", "players", "others", "everyone", "teams",
      "round" and "turn", where a function of the same name is written "owner()" or "round()"
    - "team", "die" or "board", with an index; "rows", with a list's name
    - "table", with a `Holding`; "part", with the `Routes` into its one argument
    - "definition", with a `Body`, whose `it`s and then names are the arguments; or
      "guarded definition", which gives none if its last `it`, the X of `X's NAME`, is none
    - "result", with a column's key; "negative" for a leading minus

    The last argument of "where", and of a function that has an F, has one more `it`.
    """

    op: str
    kind: Kind
    arguments: "tuple[Term, ...]" = ()
    value: Any = None

    def walk(self) -> "Iterator[Term]":
        yield self
        for argument in self.arguments:
            yield from argument.walk()


# By the sort of an item: the key of a column, or what it or its team holds.
Routes = dict[str, str | Holding]
# What stands for a formula that has a mistake, or whose `it` is never anything.
NOTHING = Term("constant", NEVER)


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    """A definition for some kinds of `it`s and names, or a cell that is a formula."""

    term: Term
    its: int
    names: int
    line: int
    cell: Cell | None = None


def holdings_of(term: Term) -> list[Holding]:
    """The declared places or values that a term stands for, if it is no more than a name."""
    if term.op == "table":
        return [term.value]
    if term.op == "part":
        return [route for route in term.value.values() if isinstance(route, Holding)]
    return holdings_of(term.value.term) if term.op.endswith("definition") else []
