"""What happened during a tap. An audience is the engine's: one bit for each who may know."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.sheet.language import tree
from games.sheet.machine.layout import Held
from games.sheet.machine.values import Item, Player, Value


class Thing(NamedTuple):
    """A value that is not a list, and who could see it then."""

    value: Value
    audience: int
    # For a card: whose place it lay in.
    holder: Item | None = None


Things = tuple[Thing, ...]
How = Literal["draw", "deal", "move", "play", "pass"]


class Setting(NamedTuple):
    audience: int
    actor: Player
    # False between turns, when somebody is the current player only because someone must be.
    is_acting: bool
    # The card or space whose cell was being run.
    cause: Thing | None = None
    is_secret: bool = False


@dataclass(frozen=True, slots=True)
class Event:
    setting: Setting


@dataclass(frozen=True, slots=True)
class Answered(Event):
    # The parts of the option's label: as written, or what fills a gap.
    label: tuple[str | Things, ...]
    answers: tuple[tuple[tree.Question, Things], ...]
    # False on a shared device, for an option that is nobody's in particular.
    is_named: bool = True
    # The item of the `for each` in which it was asked.
    about: Thing | None = None


@dataclass(frozen=True, slots=True)
class Changed(Event):
    held: Held
    # The owner of the value, if it is a card.
    on: Thing | None
    before: Value
    after: Thing
    # Whether it is its owner's only pawn.
    is_sole_pawn: bool = False


@dataclass(frozen=True, slots=True)
class Moved(Event):
    how: How
    cards: Things
    sources: tuple[Held, ...]
    place: Held
    # Whether they were all the cards there.
    is_all: bool = False


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    place: Held
    # The place whose cards were put into it first.
    refill: Held | None = None


@dataclass(frozen=True, slots=True)
class Gathered(Event):
    place: Held


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    die: str
    faces: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Picked(Event):
    name: str
    picked: Things


@dataclass(frozen=True, slots=True)
class Shown(Event):
    things: Things
    # None for everyone.
    to: tuple[Player, ...] | None


@dataclass(frozen=True, slots=True)
class Did(Event):
    """Something that needs no wording, such as "is out"."""

    player: Player
    words: str


@dataclass(frozen=True, slots=True)
class Said(Event):
    """A line of its own."""

    text: str


@dataclass(frozen=True, slots=True)
class ByHand(Event):
    """The next line tells what a tool did."""

    # None on a shared device.
    user: Player | None


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    pass
