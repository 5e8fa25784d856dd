"""A compiled sheet. It holds nothing of any one table, so all tables and games share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

from games.engine import Card as ListedCard
from games.sheet.language import tree
from games.sheet.language.mistakes import Cell
from games.sheet.machine.values import Value

# The flat state is a list. It opens with these, then has a run of values for each owner.
PLAYERS: Final = 0  # Those still in.
ROUND: Final = 1
TURN: Final = 2
DIRECTION: Final = 3  # 1 or -1.
ROUNDS_BEGUN: Final = 4  # In the whole game, since `round` can start again.
ROUND_PLAYED: Final = 5  # ROUNDS_BEGUN at the last decision.
TURNS_PASSED: Final = 6
BOX: Final = 7  # The place of cards that a patch took out.
# Here lie as many Nones as any owner has values. Whatever none has is read from them.
BLANKS: Final = 8
# A card's values open with its place, and with the player whose place last held it.
WHERE: Final = 0
HOLDER: Final = 1

# A frame is a list too: one run of a routine. Its given names follow these.
ROUTINE: Final = 0
AT: Final = 1
PLAYER: Final = 2
FLAGS: Final = 3
FIRST_NAME: Final = 4
# In the first frame of a game that tracks doubt: the secrets that were shown or said, each as its
# key, its owner, the seats that heard, and its value then.
TOLD: Final = FIRST_NAME
# What the name of a given name's doubt begins with.
DOUBT: Final = "#? "
# Flags.
SECRETLY: Final = 1
IN_RULE: Final = 2

Frame = list[Any]
# Takes a machine, its state and a frame. Gives the next block, or None to go by the stack.
Block = Callable[[Any, list[Value], Frame], Any]
# Takes a reader, its state, a frame and the current player.
Reckoning = Callable[..., Value]

# Takes "counter", "team", "option" or "ending", and a name. Gives the key that results have.
KeyOf = Callable[[str, str], str]

Owner = Literal["table", "player", "team", "card", "space"]
Shape = Literal["pile", "hand", "row", "counter", "flag", "note", "pawn"]


@dataclass(slots=True, eq=False)
class Holding:
    """A declared place or value."""

    name: str
    key: str
    owner: Owner
    shape: Shape
    line: int
    # From its owner's base.
    offset: int = 0
    is_secret: bool = False
    is_face_up: bool = False
    # Whether a `pass` takes from it.
    is_passed: bool = False
    refill: "Holding | None" = None
    # A pawn's, as an index into `Program.boards`.
    board: int | None = None
    # A place's start gives rows. The frame of these three is `[owner]`.
    start: Reckoning | None = None
    least: Reckoning | None = None
    most: Reckoning | None = None

    @property
    def is_place(self) -> bool:
        return self.shape in ("pile", "hand", "row")

    @property
    def is_face_down(self) -> bool:
        return self.shape == "pile" and not self.is_face_up


class Goal(NamedTuple):
    """A place or value that an ending depends on."""

    key: str
    # 1 if more of it is better, else -1.
    sign: int
    # Whether that ending is everyone's, won or lost.
    is_shared: bool


@dataclass(slots=True, eq=False)
class BoardPlan:
    name: str
    line: int
    list_name: str
    is_loop: bool = False
    # A grid's. It gives the width and the height.
    size: Reckoning | None = None


@dataclass(slots=True, eq=False)
class DiePlan:
    name: str
    line: int
    faces: Sequence[tuple[str, Reckoning | None]]


@dataclass(slots=True, eq=False)
class Question:
    name: str
    line: int
    written: tree.Question
    # Where the frame keeps its answer.
    slot: int
    # Gives a tuple, or a sequence of numbers if `is_range`. None takes any number or any text.
    source: Reckoning | None
    is_range: bool = False
    # Gives the least and the most, if the answer is a list.
    amounts: Reckoning | None = None
    # Takes the answers as a further argument, and gives those that pass `such that`.
    sieve: Reckoning | None = None
    is_optional: bool = False
    is_in_words: bool = False
    # The earlier questions of its move that it mentions, by their order.
    needs: tuple[int, ...] = ()


@dataclass(slots=True, eq=False)
class Option:
    """One way to make a move. A move that is only questions has one, with no label."""

    line: int
    block: Block
    # Gives a tuple of parts: a str is as written, and any other value fills a gap.
    label: Reckoning | None = None
    condition: Reckoning | None = None
    questions: tuple[Question, ...] = ()
    # Its questions by their order, in sets that do not mention each other.
    groups: tuple[tuple[int, ...], ...] = ()
    # The measure that counts its uses.
    measure: str = ""
    # Its own routine, if it is an `any time`.
    routine: "Routine | None" = None


@dataclass(slots=True, eq=False)
class Move:
    line: int
    # Tests the `whenever` rules, and goes on to `waiting`, which changes nothing unless it skips.
    reach: Block
    waiting: Block
    skipped: Block
    # With none it is a `wait until`.
    options: tuple[Option, ...]
    is_choice: bool = False
    # If it is made all at once: where play goes when all are in, and where the frame keeps who
    # is asked and what they have answered, as (player, option's index, answers).
    all_in: Block | None = None
    asked_slot: int = 0
    answers_slot: int = 0


@dataclass(slots=True, eq=False)
class Stop:
    """A block at which a frame can rest."""

    # Such as "12 waiting". It counts sentences, so it does not depend on the generated code.
    name: str
    line: int
    block: Block
    move: Move | None = None
    # Those of the innermost turn and round that are written round it.
    turn_end: Block | None = None
    round_end: Block | None = None
    next_turn_slot: int | None = None


@dataclass(slots=True, eq=False)
class Routine:
    # ("flow",), ("scorepad",), ("whenever",), ("any time", its number), ("to", its name's key),
    # or ("cell", its column's key, its text).
    key: tuple[str, ...]
    start: Block
    # What its frame holds from FIRST_NAME on, its parameters first. A given name is its key.
    # What a sentence keeps for itself begins with "#", as in "#12 next".
    names: tuple[str, ...]
    stops: dict[str, Stop] = field(default_factory=dict)
    # The first of the cells that have its text.
    cell: Cell | None = None

    def frame(self, player: Value, flags: int, *arguments: Value) -> Frame:
        blanks = [None] * (len(self.names) - len(arguments))
        return [self, self.start, player, flags, *arguments, *blanks]


@dataclass(slots=True, eq=False)
class Program:
    players: range
    holdings: Sequence[Holding]
    # How many values each owner has.
    widths: Mapping[Owner, int]
    boards: Sequence[BoardPlan]
    dice: Sequence[DiePlan]
    # If there are any, each player's first value is their team.
    teams: Sequence[str]
    lists: Mapping[str, Sequence[ListedCard]]
    # The keys of an item's cells.
    columns: Sequence[str]
    # Labels by key.
    endings: Mapping[str, str]
    measures: Mapping[str, str]
    key_of: KeyOf
    # The keys of the measures that count options.
    option_uses: Sequence[str]
    # Whether any sentence moves a card that a player picked.
    counts_card_use: bool
    needs_people: bool
    goals: Sequence[Goal]
    # Where the first frame keeps the doubt of each secret declaration, by its key.
    doubt_slots: Mapping[str, int]
    # Gives the same sheet compiled for games that nobody watches.
    quick: Callable[[], "Program"]
    routines: dict[tuple[str, ...], Routine] = field(default_factory=dict)
    any_time: list[Option] = field(default_factory=list)
    stops: dict[Block, Stop] = field(default_factory=dict)
    # The generated code, its globals, and the sheet's line for each of its lines.
    source: str = ""
    namespace: dict[str, Any] = field(default_factory=dict)
    origins: Sequence[tuple[int, Cell | None]] = ()

    @property
    def flow(self) -> Routine:
        """With no flow, a scorepad is the whole game."""
        return self.routines.get(("flow",)) or self.routines["scorepad",]

    @property
    def scoring(self) -> Stop | None:
        """Where the flow goes on after its last loop, if it then ranks the players."""
        return self.flow.stops.get("0 scoring")

    @property
    def scorepad(self) -> Routine | None:
        return self.routines.get(("scorepad",))


def table_base(widths: Mapping[Owner, int]) -> int:
    """The first index that can be changed. One below it belongs to none."""
    return BLANKS + max(width for owner, width in widths.items() if owner != "table")
