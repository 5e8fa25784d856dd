"""An action in the making. Nothing is spent until it is done, so it can always be put back."""

from collections import Counter
from functools import cached_property

from games.engine import Table, View
from games.samples.oases import clock
from games.samples.oases.ground import (
    Pile,
    Piles,
    Spot,
    add_chips,
    ground_of,
    grown,
    piles_of,
    spots,
)


class Draft:
    def __init__(self, table: Table | View) -> None:
        stored = table.get("draft") or {}
        # The piles as the action will find them: its bead's effect comes first.
        self.piles = piles_of(table)
        self.ground = ground_of(table, self.piles)
        if growth := clock.coming_growth(table):
            self.piles = grown(self.piles, self.ground.oases, growth)
        self.is_begun = bool(stored)
        self.pile: Spot = tuple(stored.get("pile", (0, 0)))
        # De-stacking lays chips from the pile; stacking takes chips to it, one an entry.
        self.laid = spots(stored.get("laid", ()))
        self.taken = spots(stored.get("taken", ()))

    def store(self, table: Table) -> None:
        table.set("draft", {"pile": self.pile, "laid": self.laid, "taken": self.taken})

    @property
    def chain(self) -> list[Spot]:
        return [self.pile, *self.laid]

    @property
    def chips_to_lay(self) -> int:
        """The bottom chip stays."""
        return 0 if self.taken else self.piles[self.pile].height - 1 - len(self.laid)

    @cached_property
    def chips_to_take(self) -> dict[Spot, int]:
        """What is left in the other piles of the group."""
        group = [] if self.laid else self.ground.group_of(self.piles, self.pile)[1:]
        gone = Counter(self.taken)
        left = {spot: self.piles[spot].height - gone[spot] for spot in group}
        return {spot: chips for spot, chips in left.items() if chips}

    def piles_to_pick(self, seat: int) -> list[Spot]:
        """Until a chip has moved, a pile of another group may be chosen instead."""
        if self.laid or self.taken:
            return []
        group = {self.pile, *self.chips_to_take} if self.is_begun else ()
        return [s for s, pile in self.piles.items() if pile.seat == seat and s not in group]

    def can_found(self, cost: int) -> bool:
        is_bare = self.pile not in self.ground.oases
        return is_bare and self.piles[self.pile].height >= cost and not (self.laid or self.taken)

    def outcome(self) -> Piles:
        """The piles once it is done, before any capture."""
        piles = self.piles.copy()
        add_chips(piles, self.pile, len(self.taken) - len(self.laid))
        for spot in self.taken:
            add_chips(piles, spot, -1)
        return piles | dict.fromkeys(self.laid, Pile(piles[self.pile].seat, 1))


def token_of(spot: Spot) -> str:
    return f"{spot[0]},{spot[1]}"


def spot_of(token: str) -> Spot:
    x, y = token.split(",")
    return int(x), int(y)
