"""A sheet of the first format, and its parts. Stored sheets use these fields."""

from collections.abc import Iterator
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from games.engine import Unplayable
from games.sheet.first_format.refs import BLANK, Comparison, Data, Ref
from games.sheet.first_format.steps import Step

MOST_PLAYERS = 12
ORDINARY_DICE = {f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20, 100)}


class Item(Data, frozen=True):
    # Made from its first name and never changed. It also names the item's measures.
    key: str
    name: str


Kind = TypeVar("Kind", bound=Item)


class Play(Data, frozen=True):
    fewest_players: int = 1
    most_players: int = MOST_PLAYERS
    turns: Literal["rounds", "endless", "none"] = "rounds"
    starter_moves: bool = False
    phases_of: Literal["turn", "round"] = "turn"
    teams: Literal["seats", "random", "secret"] = "seats"


class Counter(Item, frozen=True):
    kept: Literal["player", "team", "shared"] = "player"
    secret: bool = False
    start: Ref = Ref("fixed", "0")
    least: Ref = BLANK
    most: Ref = BLANK


class Team(Item, frozen=True):
    size: Ref = BLANK
    knows: bool = False


class Phase(Item, frozen=True):
    pass


class Die(Item, frozen=True):
    faces: tuple[str, ...] = ()


class RollTable(Item, frozen=True):
    rows: tuple[str, ...] = ()


class Deck(Item, frozen=True):
    cards: Ref = BLANK
    per_player: bool = False
    hands: Literal["none", "hidden", "open"] = "none"
    dealt: Ref = BLANK
    row: Ref = BLANK
    in_play: bool = False
    refills: bool = True

    @property
    def zones(self) -> dict[str, bool]:
        """Its places, and whether each player has one of their own."""
        zones = {"pile": self.per_player}
        if self.row != BLANK:
            zones["row"] = self.per_player
        if self.hands != "none":
            zones["hand"] = True
        if self.in_play:
            zones["played"] = True
        return zones | {"discards": self.per_player}


class Button(Item, frozen=True):
    runs: Literal[
        "turn", "anyone", "setup", "round_start", "turn_start", "turn_end", "round_end"
    ] = "turn"
    phase: Ref = BLANK
    answers: Literal["open", "secret", "judged"] = "open"
    when: tuple[Comparison, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def is_pressed(self) -> bool:
        return self.runs in ("turn", "anyone")


class Exit(Item, frozen=True):
    """A way of being knocked out."""

    when: tuple[Comparison, ...] = ()


class Ending(Item, frozen=True):
    checked: Literal["always", "round_end"] = "always"
    when: tuple[Comparison, ...] = ()
    winners: Literal["highest", "lowest", "last_in", "player", "team", "everyone", "nobody"] = (
        "highest"
    )
    ranked_by: Ref = BLANK
    ties_play_on: bool = False
    team: Ref = BLANK


class Sheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    play: Play = Play()
    counters: tuple[Counter, ...] = ()
    teams: tuple[Team, ...] = ()
    phases: tuple[Phase, ...] = ()
    dice: tuple[Die, ...] = ()
    tables: tuple[RollTable, ...] = ()
    decks: tuple[Deck, ...] = ()
    buttons: tuple[Button, ...] = ()
    exits: tuple[Exit, ...] = ()
    endings: tuple[Ending, ...] = ()

    def items(self) -> Iterator[Item]:
        yield from (*self.counters, *self.teams, *self.phases, *self.dice, *self.tables)
        yield from (*self.decks, *self.buttons, *self.exits, *self.endings)

    def find(self, key: str, kind: type[Kind]) -> Kind | None:
        return next((i for i in self.items() if i.key == key and isinstance(i, kind)), None)

    @property
    def steps(self) -> list[Step]:
        return [step for button in self.buttons for step in button.steps]

    @property
    def has_secret_teams(self) -> bool:
        return bool(self.teams) and self.play.teams == "secret"


def read_sheet(data: dict[str, Any]) -> Sheet:
    if data.get("format", 1) != 1:
        raise Unplayable("This sheet was saved by a newer release of Designlab.")
    try:
        return msgspec.convert(data, Sheet)
    except msgspec.ValidationError as error:
        raise Unplayable(f"This sheet cannot be read: {error}.") from error
