"""The values that referees, bots and the site hand to each other."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal

from msgspec import Struct

from games.engine.contract.cards import Card
from games.engine.contract.fields import Field

# Two viewers who have no seat. TABLE sees what is public, and is who acts on a scorepad.
TABLE: Final = -1
WATCHER: Final = -2

EVERYONE: Final = "everyone"
OWNER: Final = "owner"
Audience = Literal["everyone"] | int | Sequence[int]

CARD_SHAPES: Final = ("pile", "hand", "row", "grid", "track", "plane")
Shape = Literal["pile", "hand", "row", "grid", "track", "plane", "counter", "text", "data"]


class Design(Struct, frozen=True):
    """What a version hands to its referee, as the designer typed it."""

    params: Mapping[str, str] = {}
    # Cards by list name: objects or dicts with a key, a name, a quantity and text cells.
    lists: Mapping[str, Sequence[Any]] = {}
    # JSON for a referee that is set up by data instead of code.
    sheet: dict[str, Any] = {}


class Param(Struct, frozen=True):
    field: Field
    # Text, as a designer would type it.
    default: str
    label: str
    # "setup" can be a table option; "any" can also be patched in the middle of a game.
    change: Literal["never", "setup", "any"] = "any"


class Rules(Struct, frozen=True, eq=False, omit_defaults=True):
    """A design as this table plays it. A patch makes a new one, so it can key an `lru_cache`."""

    players: int
    # The players, then any game masters.
    seats: int
    params: dict[str, Any] = {}
    lists: dict[str, list[Card]] = {}
    sheet: dict[str, Any] = {}


class Slot(Struct, frozen=True, omit_defaults=True):
    """A place for cards, or a value (counter, text, or data, which is not drawn).

    Only those in `sees` see the value or the faces. Everyone sees how many cards it holds.
    """

    label: str
    shape: Shape
    sees: Literal["everyone", "owner"] | tuple[int, ...] = ()
    owner: int | None = None
    # Makes one for each player, named "hand.0", "hand.1"...
    each_seat: bool = False
    # The first value. For cards, the name of a list whose every copy begins here, or some rows
    # as `[list name, key]`.
    start: Any = None
    # Cells that everyone can read on the back of a card.
    columns: tuple[str, ...] = ()
    # Columns and rows of a grid, spaces of a track, width and height of a plane.
    size: tuple[int, ...] = ()
    # Left off the screen while it holds nothing.
    hide_empty: bool = False
    # Decimal places of a counter, which is stored scaled like a `Number`.
    places: int = 0
    # Left off the screen, because the referee's `board` draws it.
    on_board: bool = False


class Action(Struct, frozen=True):
    verb: str
    values: dict[str, Any] = {}
    window: str = ""


class Offer(Struct, frozen=True):
    """A form that a seat may send. Its verb is unique among that seat's offers."""

    verb: str
    label: str
    fields: dict[str, Field] = {}
    # May be taken without being awaited, and does not end the wait for that seat.
    optional: bool = False
    # An action must carry the same window, so that a late one cannot land in the next round.
    window: str = ""
    help: str = ""
    # It is made by tapping the drawn board, so its form is tucked away for keyboards.
    on_board: bool = False
    # Seldom needed: a page keeps it behind a “More” button.
    aside: bool = False
    # It ends the game, so a page first sends any numbers that are typed in its main form.
    finishes: bool = False
    # Fields that depend on earlier ones. `Referee.narrow` gives each, once those are answered.
    narrows: tuple[str, ...] = ()
    # The player whom it answers for, where any device acts for the whole table.
    for_seat: int | None = None
    # Its fields' labels say what is asked, and its own is only the word on its button.
    is_question: bool = False

    def action(self, **values: Any) -> Action:
        return Action(self.verb, values, self.window)


class Mark(Struct, frozen=True):
    """One SVG shape of a drawn board."""

    tag: Literal["rect", "circle", "line", "polygon", "path", "text"]
    attributes: dict[str, int | str]
    text: str = ""
    tap: Action | None = None
    # A `Point` field of `tap`, which takes where the tap lands, in this mark's own coordinates.
    spot: str = ""


class Board(Struct, frozen=True):
    width: int
    height: int
    marks: Sequence[Mark]
    # Whether each seat has a `pawn` on it.
    pawns: bool = False
    # Whether it shows all that the seats' boxes would, which are then left to screen readers.
    draws_seats: bool = False
