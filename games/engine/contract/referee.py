"""What a game's author writes: referees, bots, and the plug-in that lists them."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from games.engine.contract.cards import Card, Face
from games.engine.contract.fields import Field, Number, Pick
from games.engine.contract.rules import Action, Board, Offer, Param, Rules, Slot
from games.engine.contract.shortcuts import Shortcut
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.state.screen import Screen
from games.engine.state.table_state import Event

API = 1
MODES = {"digital": "Digital", "real": "Real dice and cards", "scorepad": "Scorepad"}


class Referee:
    """The rules of one mode of a game. It keeps no state: one instance serves every table."""

    # Raise it when a change makes old games play differently.
    revision: int = 1
    params: Mapping[str, Param] = {}
    # The card lists that it reads, each with the columns to parse into `card.values`.
    lists: Mapping[str, Mapping[str, Field]] = {}
    # Other columns that it reads for itself, so that a patch of one counts as obeyed.
    columns: Sequence[str] = ()
    # Lists whose quantities no patch may change, such as the pieces that stand on its board.
    fixed: Sequence[str] = ()
    # Lists that it brings itself, such as a standard deck, for a version that has none so named.
    supplies: Mapping[str, Sequence[Card]] = {}
    # Game masters sit after the players, outside player counts and win rates.
    masters: int = 0
    # Whether seats that are not awaited may have optional offers.
    interrupts: bool = False
    # Whether any device acts for the whole table: offers come from, and go to, the seat TABLE.
    shared: bool = False
    # Whether no bot may take a seat.
    needs_people: bool = False

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        raise NotImplementedError

    def setup(self, table: Table) -> None:
        raise NotImplementedError

    def offers(self, view: View) -> Sequence[Offer]:
        raise NotImplementedError

    def apply(self, table: Table, seat: int, action: Action) -> None:
        """Carry out an action whose values have passed its offer's fields and `refuse`."""
        raise NotImplementedError

    def refuse(self, view: View, action: Action) -> str | None:
        """A sentence against an action that its fields alone would allow."""
        return None

    def narrow(self, view: View, offer: Offer, name: str, earlier: Mapping[str, Any]) -> Field:
        """A field that the offer `narrows`, given the values of all the fields before it."""
        return offer.fields[name]

    def by_hand(self, view: View) -> Sequence[Offer]:
        """Tools for people, at any time. They are set aside, end no wait, and no bot sees them."""
        return ()

    def after_edit(self, table: Table) -> None:
        """After an override or a patch, see that whoever is awaited still has a move."""

    def problems(self, rules: Rules) -> Sequence[str]:
        """Sentences on why these rules cannot be played, beyond single cells and parameters."""
        return ()

    def status(self, view: View) -> str:
        """A few words on where the game stands, such as "Round 3"."""
        return ""

    def prompt(self, view: View) -> str:
        """A sentence on what this seat should do or know now."""
        return ""

    def face(self, list_name: str, card: Card) -> Face:
        return Face(card.name, card.cells.get("Text", ""))

    def roles(self, rules: Rules) -> Mapping[int, str]:
        """Public roles by seat, fixed for the whole game."""
        return {}

    def board(self, view: View) -> Board | None:
        return None

    def dressed(self, view: View, screen: Screen) -> Screen:
        """The last word on what this viewer's screen shows."""
        return screen

    def for_bots(self) -> "Referee":
        """The referee of a simulation. Raise `Unplayable` if these rules need people."""
        return self

    def scores_so_far(self, table: Table) -> tuple[Sequence[int | None], int] | None:
        """Scores and their decimal places for a game ended early, if not the counter "score"."""
        return None

    def is_cooperative(self, ending: str) -> bool:
        """Whether, in a game that ends so, the players win or lose together."""
        return False

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        """Any way to fill in an offer. Override it for `Point` and `Text` fields."""
        values: dict[str, Any] = {}
        for name, field in offer.fields.items():
            narrowed = self.narrow(view, offer, name, values) if name in offer.narrows else field
            values[name] = _any_value(narrowed, rng)
        return Action(offer.verb, values, offer.window)


def _any_value(field: Field, rng: Random) -> Any:
    if isinstance(field, Pick):
        options = field.options if type(field.options) is list else list(field.options)
        if field.least == field.most == 1:
            return options[int(rng.random() * len(options))]
        return rng.sample(options, rng.randint(field.least, min(field.most, len(options))))
    if isinstance(field, Number):
        return rng.randint(field.low, field.high)
    raise NotImplementedError("An offer with a Point or Text field needs its own random_action.")


class Bot:
    """A player that knows only what its seat sees. It may be rebuilt before any move."""

    params: Mapping[str, Param] = {}
    # Whether it thinks for long. A live table then runs it apart, and gives it `seconds`.
    is_slow: bool = False
    seconds: float | None = None

    def __init__(self, rules: Rules, seat: int, settings: Mapping[str, Any], rng: Random) -> None:
        self.rules = rules
        self.seat = seat
        self.settings = settings
        self.rng = rng
        # Starts alike each time the bot is rebuilt, for luck that must last, such as its memory.
        self.steady_rng = rng

    def observe(self, event: Event) -> None:
        """Override it to remember things. Events are replayed after an undo or a restart."""

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        """None lets optional offers pass."""
        raise NotImplementedError


class Plugin(Struct, frozen=True, kw_only=True):
    """What an entry point in the group `designlab.referees` names."""

    key: str
    title: str
    players: range
    # Referees under keys of `MODES`. In "real" mode chance is typed in.
    modes: Mapping[str, Referee]
    # The usual bot is "default". The engine adds "random".
    bots: Mapping[str, type[Bot]] = {}
    # Labels by key.
    endings: Mapping[str, str] = {}
    # A measure named "draws:Moose" is one part of "draws", and shares its label.
    measures: Mapping[str, str] = {}
    # Endings that mean the game was cut off by a limit on its length.
    caps: tuple[str, ...] = ()
    # Cells and quantities that a simulation may set by name, like parameters.
    shortcuts: Mapping[str, Shortcut] = {}
    api: int = API
    # For a plug-in that is set up by data: gives the plug-in that plays one `Design.sheet`.
    tailor: "Callable[[dict[str, Any]], Plugin] | None" = None

    def for_sheet(self, sheet: dict[str, Any]) -> "Plugin":
        return self.tailor(sheet) if self.tailor else self
