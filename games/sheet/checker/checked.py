"""What the checker makes of a sheet."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.sheet.checker.declarations import Declarations
from games.sheet.checker.materials import Materials
from games.sheet.checker.terms import Body, Term
from games.sheet.language.formulas import Formula, Name
from games.sheet.language.mistakes import Cell, Mistake
from games.sheet.language.tree import Line, Sheet

RoutineKey = tuple[str, ...]
# A list's name and a row's key.
RowKey = tuple[str, str]


class Meaning(NamedTuple):
    kind: Literal["declared", "to", "given", "column", "parameter", "list", "built in"]
    key: str
    # For a given name: its routine's key, or ("define", the definition's key).
    within: RoutineKey = ()


class Mention(NamedTuple):
    name: Name
    cell: Cell | None
    meaning: Meaning


@dataclass(eq=False)
class CheckedRoutine:
    """The flow, the scorepad, a rule, a `to` or a cell: whatever has given names of its own."""

    # As `Routine.key`, but each `whenever` is one of its own, with its number.
    key: RoutineKey
    lines: tuple[Line, ...]
    # The line that opens it, unless it is the flow or a cell.
    head: Line | None = None
    cell: Cell | None = None
    # Keys, with its parameters first.
    names: list[str] = field(default_factory=list)
    # By the id of each formula that stands directly in a sentence.
    terms: dict[int, Term] = field(default_factory=dict)
    # The names that can hold cards which a player picked.
    picked: set[str] = field(default_factory=set)
    calls: set[RoutineKey] = field(default_factory=set)
    has_free_question: bool = False

    def term(self, formula: Formula) -> Term:
        return self.terms[id(formula)]


@dataclass(eq=False)
class Checked:
    sheet: Sheet
    materials: Materials
    declarations: Declarations
    mistakes: list[Mistake] = field(default_factory=list)
    warnings: list[Mistake] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    routines: dict[RoutineKey, CheckedRoutine] = field(default_factory=dict)
    # The terms of the declarations' formulas, by each formula's id.
    starts: dict[int, Term] = field(default_factory=dict)
    # By a column's key: the routines that `do` runs, and the formulas that `result` works out.
    run_cells: dict[str, dict[RowKey, RoutineKey]] = field(default_factory=dict)
    formula_cells: dict[str, dict[RowKey, Body]] = field(default_factory=dict)
    # Those that it reads, by the version's own names for them. The lists may include Standard.
    parameters: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    code_columns: list[str] = field(default_factory=list)
    # Parameters that a patch cannot change: they shape a board, or matter only at the start.
    setup_parameters: list[str] = field(default_factory=list)
    # Lists whose quantities a patch cannot change.
    fixed_lists: list[str] = field(default_factory=list)
    # Labels by key, with the automatic ones.
    endings: dict[str, str] = field(default_factory=dict)
    measures: dict[str, str] = field(default_factory=dict)
    option_uses: list[str] = field(default_factory=list)
    needs_people: bool = False

    @property
    def players(self) -> range:
        return self.declarations.players
