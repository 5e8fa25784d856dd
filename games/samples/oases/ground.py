"""The play area. There is no grid: a spot is (x, y) in thousandths of a chip's diameter."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

from games.engine import Rules, Table, View

CHIP = 1_000
# Wider than any distance at which chips touch, so only neighbouring cells need a look.
CELL = 1_250

Spot = tuple[int, int]


class Pile(NamedTuple):
    seat: int
    height: int


# The oldest pile comes first.
Piles = dict[Spot, Pile]


class Ground:
    """Where everything lies. Heights and colours are in `Piles`, which change more often."""

    def __init__(self, rules: Rules, oases: Sequence[Spot], taken: Sequence[Spot]) -> None:
        slack = rules.params["slack"] * CHIP // 100
        self.touching: int = CHIP + slack
        self.overlapping: int = CHIP - slack
        self.radius: int = rules.params["table_radius"] * CHIP // 10
        self.oases = oases
        self.taken = dict.fromkeys(taken)
        self.vacant = [oasis for oasis in oases if oasis not in self.taken]
        self._cells: dict[Spot, list[Spot]] = {}
        self._blocks: dict[Spot, list[Spot]] = {}
        for x, y in (*taken, *self.vacant):
            self._cells.setdefault((x // CELL, y // CELL), []).append((x, y))

    def _near(self, spot: Spot) -> list[Spot]:
        x, y = cell = spot[0] // CELL, spot[1] // CELL
        if cell not in self._blocks:
            self._blocks[cell] = [
                other
                for across in (x - 1, x, x + 1)
                for down in (y - 1, y, y + 1)
                for other in self._cells.get((across, down), ())
            ]
        return self._blocks[cell]

    def touch(self, one: Spot, other: Spot) -> bool:
        return dist(one, other) <= self.touching

    def piles_touching(self, spot: Spot) -> list[Spot]:
        """A vacant Oasis is no pile, and so links nothing."""
        most, taken = self.touching, self.taken
        return [s for s in self._near(spot) if dist(spot, s) <= most and s != spot and s in taken]

    @cached_property
    def neighbours(self) -> dict[Spot, list[Spot]]:
        return {spot: self.piles_touching(spot) for spot in self.taken}

    def is_on_table(self, spot: Spot) -> bool:
        return dist(spot, (0, 0)) <= self.radius

    def is_clear(self, spot: Spot, laid: Iterable[Spot] = ()) -> bool:
        """Whether a chip fits here, on bare ground or centred on a vacant Oasis."""
        least = self.overlapping
        for other in self._near(spot):
            if dist(spot, other) < least and (other != spot or spot in self.taken):
                return False
        return self.is_on_table(spot) and all(dist(spot, other) >= least for other in laid)

    def groups(self, piles: Piles, seat: int) -> Iterator[list[Spot]]:
        seen: set[Spot] = set()
        for spot, pile in piles.items():
            if pile.seat == seat and spot not in seen:
                group = self.group_of(piles, spot)
                seen.update(group)
                yield group

    def group_of(self, piles: Piles, spot: Spot) -> list[Spot]:
        """The piles of one colour that are linked to this one, which comes first."""
        group, seen, seat = [spot], {spot}, piles[spot].seat
        for member in group:
            for other in self.neighbours[member]:
                if other not in seen and piles[other].seat == seat:
                    seen.add(other)
                    group.append(other)
        return group

    def under_attack(self, piles: Piles) -> list[Spot]:
        """Piles that touch two enemy piles."""
        return [
            spot
            for spot, others in self.neighbours.items()
            if len(others) > 1 and sum(piles[o].seat != piles[spot].seat for o in others) > 1
        ]


_ground = lru_cache(maxsize=32)(Ground)


def ground_of(table: Table | View, piles: Piles) -> Ground:
    return _ground(table.rules, tuple(spots(table.get("green"))), tuple(piles))


def spots(stored: Iterable[Sequence[int]]) -> list[Spot]:
    return [(x, y) for x, y in stored]


def piles_of(table: Table | View) -> Piles:
    return {(x, y): Pile(seat, height) for x, y, seat, height in table.get("piles")}


def store_piles(table: Table, piles: Piles) -> None:
    rows = [[*spot, *pile] for spot, pile in piles.items()]
    if rows != table.get("piles"):
        table.set("piles", rows)


def add_chips(piles: Piles, spot: Spot, chips: int) -> None:
    seat, height = piles[spot]
    if height + chips > 0:
        piles[spot] = Pile(seat, height + chips)
    else:
        del piles[spot]


def grown(piles: Piles, oases: Iterable[Spot], chips: int) -> Piles:
    return piles | {
        oasis: Pile(piles[oasis].seat, piles[oasis].height + chips)
        for oasis in oases
        if oasis in piles
    }
