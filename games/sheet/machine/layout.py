"""Where everything is in the flat state, for one program and one number of players."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.sheet.machine.program import BOX, Holding, Program
from games.sheet.machine.values import Amount, Board, Card, Face, Item, Player, Row, Team, Value


class Held(NamedTuple):
    """One owner's place or value. The table's has no owner."""

    holding: Holding
    owner: Item | None


@dataclass(slots=True, eq=False)
class Layout:
    program: Program
    table_base: int
    # Stands in for none: all its cells and values are none.
    nobody: Item
    # The state before the first sentence.
    start: list[Value]
    everyone: tuple[Player, ...] = ()
    teams: tuple[Team, ...] = ()
    # By the list's name, and in the order of `Program.dice` and `Program.boards`.
    rows: dict[str, tuple[Row, ...]] = field(default_factory=dict)
    dice: list[tuple[Face, ...]] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    # By a card's index: the place that it started in.
    homes: list[int] = field(default_factory=list)
    # The rest are by index in the state, in its order.
    held: dict[int, Held] = field(default_factory=dict)
    bounds: dict[int, tuple[Amount | None, Amount | None]] = field(default_factory=dict)
    # The rows that a place starts with, even those of quantity 0.
    starting_rows: dict[int, tuple[Row, ...]] = field(default_factory=dict)
    # The players' own places.
    holders: dict[int, Player] = field(default_factory=dict)

    # Filled in during play: whose use of a card it is to move it, by source, target and home.
    users: dict[tuple[int, int, int], int] = field(default_factory=dict)

    @property
    def places(self) -> list[int]:
        return [BOX, *(index for index, held in self.held.items() if held.holding.is_place)]

    def index(self, holding: Holding, owner: Item | None = None) -> int:
        return (owner.base if owner else self.table_base) + holding.offset

    def clamped(self, index: int, number: Amount) -> Amount:
        least, most = self.bounds.get(index, (None, None))
        if most is not None and number > most:
            number = most
        return least if least is not None and number < least else number
