"""Where a formula stands, and what one reading of the whole sheet has found."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Literal

from games.sheet.checker.checked import Checked, Meaning, Mention, RoutineKey
from games.sheet.checker.kinds import NEVER, Kind, cannot_be, in_words
from games.sheet.checker.terms import NOTHING, Body, Term
from games.sheet.language.formulas import Name, Node
from games.sheet.language.mistakes import Cell, Mistake


@dataclass(eq=False)
class Reading:
    """Kinds flow from any line to any other, so a sheet is read again until none grows."""

    checked: Checked
    # Kept from one reading to the next: the kinds of given names, notes, places and cells.
    kinds: dict[Hashable, Kind]
    # A line of the sheet that gives each name, and the names that a wrong line may have declared.
    given_lines: Mapping[str, int] = field(default_factory=dict)
    excused: Set[str] = frozenset()
    has_grown: bool = False
    doubts: dict[Mistake, None] = field(default_factory=dict)
    mistakes: dict[Mistake, None] = field(default_factory=dict)
    mentions: dict[Hashable, Mention] = field(default_factory=dict)
    bodies: dict[Hashable, Body] = field(default_factory=dict)
    # The definitions and formula cells that are being read, and those that ever were.
    open_bodies: list[Hashable] = field(default_factory=list)
    used_definitions: set[str] = field(default_factory=set)
    # By a parameter's name, the stages at which it is read.
    parameter_stages: dict[str, set[str]] = field(default_factory=dict)
    # A cell is read once for all that have its text in its column.
    twins: dict[Cell, list[Cell]] = field(default_factory=dict)
    columns_read: set[tuple[str, str, str]] = field(default_factory=set)
    # The routines to read next, and each `player` that was read, with the routine or body it is in.
    unread: list[RoutineKey] = field(default_factory=list)
    current_players: list[tuple[Name, RoutineKey]] = field(default_factory=list)
    column_kinds: dict[tuple[str, str], Kind] = field(default_factory=dict)

    def kind_at(self, *key: Hashable) -> Kind:
        return self.kinds.get(key, NEVER)

    def widen(self, more: Kind, *key: Hashable) -> None:
        if not more <= (known := self.kind_at(*key)):
            self.kinds[key], self.has_grown = known | more, True


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    reading: Reading
    within: RoutineKey = ()
    # The given names by key: None for one of a frame, whose kind is still growing.
    given: Mapping[str, Term | None] = field(default_factory=dict)
    its: tuple[Term, ...] = ()
    cell: Cell | None = None
    # "shape" is a grid's size, a die's face or a place's rows; "start" and "bound" a value's.
    stage: Literal["play", "shape", "start", "bound"] = "play"
    # In a definition that nothing uses, `it` might be anything.
    is_unused: bool = False

    def with_it(self, kind: Kind) -> "Scope":
        depth = sum(it.op == "it" for it in self.its)
        return replace(self, its=(*self.its, Term("it", kind, value=depth)))

    def refuse(self, node: Node, message: str, fix: str | None = None) -> Term:
        self.reading.mistakes[Mistake(message, node.span, self.cell, fix)] = None
        return NOTHING

    def doubt(self, node: Node, message: str, fix: str | None = None) -> None:
        if not self.is_unused:
            self.reading.doubts[Mistake(message, node.span, self.cell, fix)] = None

    def mention(self, name: Name, meaning: Meaning) -> None:
        self.reading.mentions[name.span, self.cell, meaning] = Mention(name, self.cell, meaning)

    def expect(self, node: Node, kind: Kind, wanted: str, *whats: str, hint: str = "") -> None:
        """Refuse what is sure to be of the wrong kind. `wanted` opens the message."""
        if cannot_be(kind, *whats) and not self.is_unused:
            self.refuse(node, f"{wanted} needed here, but this is {in_words(kind)}. {hint}".strip())
