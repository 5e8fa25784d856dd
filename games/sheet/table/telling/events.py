"""What happened during a tap. An audience is the engine's: one bit for each who may know."""

from typing import Literal, NamedTuple

from msgspec import Struct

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


class Event(Struct, frozen=True):
    setting: Setting


class Answered(Event, frozen=True):
    # The parts of the option's label: as written, or what fills a gap.
    label: tuple[str | Things, ...]
    answers: tuple[tuple[tree.Question, Things], ...]
    # False on a shared device, for an option that is nobody's in particular.
    is_named: bool = True
    # The item of the `for each` in which it was asked.
    about: Thing | None = None


class Changed(Event, frozen=True):
    held: Held
    # The owner of the value, if it is a card.
    on: Thing | None
    before: Value
    after: Thing
    # Whether it is its owner's only pawn.
    is_sole_pawn: bool = False


class Moved(Event, frozen=True):
    how: How
    cards: Things
    sources: tuple[Held, ...]
    place: Held
    # Whether they were all the cards there.
    is_all: bool = False


class Shuffled(Event, frozen=True):
    place: Held
    # The place whose cards were put into it first.
    refill: Held | None = None


class Gathered(Event, frozen=True):
    place: Held


class Rolled(Event, frozen=True):
    die: str
    faces: tuple[Value, ...]


class Picked(Event, frozen=True):
    name: str
    picked: Things


class Shown(Event, frozen=True):
    things: Things
    # None for everyone.
    to: tuple[Player, ...] | None


class Did(Event, frozen=True):
    """Something that needs no wording, such as "is out"."""

    player: Player
    words: str


class Said(Event, frozen=True):
    """A line of its own."""

    text: str


class ByHand(Event, frozen=True):
    """The next line tells what a tool did."""

    # None on a shared device.
    user: Player | None


class TurnBegan(Event, frozen=True):
    pass
