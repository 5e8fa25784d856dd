"""A sheet as lines. Each has one sentence, and holds the lines that are indented under it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from games.sheet.language.formulas import Formula, Label, Name, Node, Possession
from games.sheet.language.mistakes import Mistake


@dataclass(frozen=True, slots=True)
class Players(Node):
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Place(Node):
    shape: Literal["pile", "hand", "row"]
    # None if it is named after its shape.
    name: Name | None = None
    source: Formula | None = None
    is_face_up: bool = False
    refill: Name | None = None


@dataclass(frozen=True, slots=True)
class Value(Node):
    shape: Literal["counter", "flag", "note"]
    name: Name
    start: Formula | None = None
    is_secret: bool = False
    least: Formula | None = None
    most: Formula | None = None


@dataclass(frozen=True, slots=True)
class Track(Node):
    name: Name
    source: Name
    is_loop: bool = False


@dataclass(frozen=True, slots=True)
class Grid(Node):
    name: Name
    width: Formula
    height: Formula
    source: Name | None = None


@dataclass(frozen=True, slots=True)
class Pawn(Node):
    name: Name
    board: Name


@dataclass(frozen=True, slots=True)
class EachHas(Node):
    owner: Literal["player", "team", "card", "space"]


@dataclass(frozen=True, slots=True)
class DieFace(Node):
    text: str
    value: Formula | None = None


@dataclass(frozen=True, slots=True)
class Die(Node):
    name: Name
    faces: tuple[DieFace, ...]


@dataclass(frozen=True, slots=True)
class Teams(Node):
    names: tuple[Name, ...]
    is_secret: bool = False


@dataclass(frozen=True, slots=True)
class Define(Node):
    name: Name
    parameters: tuple[Name, ...]
    formula: Formula


@dataclass(frozen=True, slots=True)
class To(Node):
    name: Name
    parameters: tuple[Name, ...] = ()


@dataclass(frozen=True, slots=True)
class Whenever(Node):
    condition: Formula


@dataclass(frozen=True, slots=True)
class AnyTime(Node):
    """Its `if` is its line's guard."""

    label: Label


@dataclass(frozen=True, slots=True)
class Scorepad(Node):
    pass


@dataclass(frozen=True, slots=True)
class NeedsPeople(Node):
    pass


@dataclass(frozen=True, slots=True)
class Record(Node):
    """Keeps results under an earlier key after a renaming, so that versions still compare."""

    kind: Literal["counter", "team", "option", "ending"]
    name: str
    key: str


@dataclass(frozen=True, slots=True)
class TakeTurns(Node):
    first: Formula | None = None
    until: Formula | None = None


@dataclass(frozen=True, slots=True)
class OneTurnEach(Node):
    first: Formula | None = None


@dataclass(frozen=True, slots=True)
class GiveTurn(Node):
    player: Formula


@dataclass(frozen=True, slots=True)
class GoAgain(Node):
    pass


@dataclass(frozen=True, slots=True)
class ReverseOrder(Node):
    pass


@dataclass(frozen=True, slots=True)
class PlayRounds(Node):
    count: Formula | None = None
    until: Formula | None = None


@dataclass(frozen=True, slots=True)
class End(Node):
    what: Literal["turn", "round"]


@dataclass(frozen=True, slots=True)
class Repeat(Node):
    count: Formula | None = None
    until: Formula | None = None


@dataclass(frozen=True, slots=True)
class StopRepeating(Node):
    pass


@dataclass(frozen=True, slots=True)
class ForEach(Node):
    name: Name
    items: Formula


@dataclass(frozen=True, slots=True)
class ForEachPlayer(Node):
    condition: Formula | None = None


@dataclass(frozen=True, slots=True)
class As(Node):
    player: Formula


@dataclass(frozen=True, slots=True)
class If(Node):
    condition: Formula


@dataclass(frozen=True, slots=True)
class Otherwise(Node):
    """It follows an `if` or `otherwise if` in the same block."""

    condition: Formula | None = None


@dataclass(frozen=True, slots=True)
class Secretly(Node):
    pass


@dataclass(frozen=True, slots=True)
class Do(Node):
    name: Name
    arguments: tuple[Formula, ...] = ()


@dataclass(frozen=True, slots=True)
class DoCell(Node):
    cell: Possession
    argument: Formula | None = None


@dataclass(frozen=True, slots=True)
class KnockOut(Node):
    players: Formula


@dataclass(frozen=True, slots=True)
class BringBack(Node):
    players: Formula


@dataclass(frozen=True, slots=True)
class Ranking(Node):
    direction: Literal["highest", "lowest"]
    by: Formula


@dataclass(frozen=True, slots=True)
class Finish(Node):
    """It has either winners or rankings."""

    ending: str = ""
    winners: Formula | None = None
    rankings: tuple[Ranking, ...] = ()


@dataclass(frozen=True, slots=True)
class Set(Node):
    target: Formula
    value: Formula


@dataclass(frozen=True, slots=True)
class Add(Node):
    amount: Formula
    target: Formula


@dataclass(frozen=True, slots=True)
class Take(Node):
    amount: Formula
    target: Formula


@dataclass(frozen=True, slots=True)
class Let(Node):
    name: Name
    value: Formula


@dataclass(frozen=True, slots=True)
class Move(Node):
    cards: Formula
    place: Formula
    is_under: bool = False


@dataclass(frozen=True, slots=True)
class Draw(Node):
    """Here and below, an amount of `a` or `an` is the number 1."""

    amount: Formula
    source: Formula
    place: Formula
    name: Name | None = None


@dataclass(frozen=True, slots=True)
class Deal(Node):
    amount: Formula
    source: Formula
    place: Formula


@dataclass(frozen=True, slots=True)
class Pass(Node):
    source: Formula
    place: Formula


@dataclass(frozen=True, slots=True)
class Shuffle(Node):
    place: Formula


@dataclass(frozen=True, slots=True)
class Gather(Node):
    place: Formula


@dataclass(frozen=True, slots=True)
class Roll(Node):
    amount: Formula
    die: Name
    name: Name


@dataclass(frozen=True, slots=True)
class Advance(Node):
    pawn: Formula
    amount: Formula


@dataclass(frozen=True, slots=True)
class Show(Node):
    cards: Formula
    audience: Formula | None = None


@dataclass(frozen=True, slots=True)
class Say(Node):
    label: Label
    audience: Formula | None = None


@dataclass(frozen=True, slots=True)
class Measure(Node):
    """`measure "NAME" for P as F` keeps the observation by P's seat."""

    name: str
    value: Formula
    player: Formula | None = None


@dataclass(frozen=True, slots=True)
class Range(Node):
    low: Formula
    high: Formula
    step: Formula | None = None


@dataclass(frozen=True, slots=True)
class Question(Node):
    name: Name
    # With no amount it is one item. `most` is the second of `N to N`.
    amount: Formula | None = None
    most: Formula | None = None
    source: Formula | Range | None = None
    such_that: Formula | None = None
    is_optional: bool = False
    is_in_words: bool = False


@dataclass(frozen=True, slots=True)
class Ask(Node):
    question: Question


@dataclass(frozen=True, slots=True)
class Pick(Node):
    question: Question


@dataclass(frozen=True, slots=True)
class Choose(Node):
    pass


@dataclass(frozen=True, slots=True)
class Option(Node):
    """Its `if` is its line's guard."""

    label: Label


@dataclass(frozen=True, slots=True)
class AllAtOnce(Node):
    condition: Formula | None = None


@dataclass(frozen=True, slots=True)
class WaitUntil(Node):
    condition: Formula


@dataclass(frozen=True, slots=True)
class Unread(Node):
    """A line that could not be read. The sheet's mistakes say why."""

    text: str


Declaration = (
    Players
    | Place
    | Value
    | Track
    | Grid
    | Pawn
    | EachHas
    | Die
    | Teams
    | Define
    | To
    | Whenever
    | AnyTime
    | Scorepad
    | NeedsPeople
    | Record
)
Flow = (
    TakeTurns
    | OneTurnEach
    | GiveTurn
    | GoAgain
    | ReverseOrder
    | PlayRounds
    | End
    | Repeat
    | StopRepeating
    | ForEach
    | ForEachPlayer
    | As
    | If
    | Otherwise
    | Secretly
    | Do
    | DoCell
    | KnockOut
    | BringBack
    | Finish
)
Doing = (
    Set
    | Add
    | Take
    | Let
    | Move
    | Draw
    | Deal
    | Pass
    | Shuffle
    | Gather
    | Roll
    | Advance
    | Show
    | Say
    | Measure
)
Moving = Ask | Pick | Choose | Option | AllAtOnce | WaitUntil
Sentence = Declaration | Flow | Doing | Moving | Unread


@dataclass(frozen=True, slots=True)
class Line(Node):
    """Its span covers its sentence and guard. In a cell, one typed line may hold several."""

    sentence: Sentence
    # A closing `if C`.
    guard: Formula | None = None
    block: "tuple[Line, ...]" = ()
    # What follows `#` on its own line.
    comment: str = ""
    # The comment lines and blank lines before it, without their indenting.
    above: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet, or a cell that is run as a block. Any text gives one."""

    lines: tuple[Line, ...] = ()
    # The comment lines after the last sentence.
    below: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = field(default=(), compare=False)


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line, and then those of its block."""
    for line in lines:
        yield line
        yield from every_line(line.block)
