"""What happens to the chips by itself: the drop, captures, sieges and attrition."""

from math import dist

from games.engine import Point, Table
from games.samples.oases import turns
from games.samples.oases.ground import (
    CHIP,
    Ground,
    Piles,
    Spot,
    add_chips,
    ground_of,
    spots,
    store_piles,
)
from games.samples.oases.turns import SEATS


def drop_oases(table: Table) -> None:
    """Evenly over a disc. A chip that overlaps another is dropped again."""
    radius = table.rules.params["drop_radius"] * CHIP // 10
    least = Ground(table.rules, (), ()).overlapping
    zone = Point(-radius, -radius, radius, radius)
    oases: list[Spot] = []
    while len(oases) < table.rules.params["oases"]:
        x, y = table.chance("Where did the green chip land?", zone)
        if dist((x, y), (0, 0)) <= radius and all(dist((x, y), o) >= least for o in oases):
            oases.append((x, y))
    table.set("green", sorted(oases, key=lambda oasis: oasis[1]))


def fight(table: Table, piles: Piles) -> None:
    """One pass, all at once: a chip that is captured still counts against its captors."""
    attacked = ground_of(table, piles).under_attack(piles)
    losses = {"capture": [spot for spot in attacked if piles[spot].height == 1]}
    if table.rules.params["siege"] == "true":
        losses["siege"] = [spot for spot in attacked if piles[spot].height > 1]
    for cause, losers in losses.items():
        _remove(table, piles, losers, cause)


def wither(table: Table, piles: Piles) -> None:
    """A group with no Oasis loses the top chip of its tallest pile, the newest on a tie."""
    ground, age = ground_of(table, piles), {spot: n for n, spot in enumerate(piles)}
    losers = [
        max(group, key=lambda spot: (piles[spot].height, age[spot]))
        for seat in turns.suffering_attrition(table)
        for group in ground.groups(piles, seat)
        if set(group).isdisjoint(ground.oases)
    ]
    _remove(table, piles, losers, "attrition")


def settle(table: Table, piles: Piles) -> None:
    """Store the piles, and each side's totals."""
    store_piles(table, piles)
    holders = [piles[oasis].seat for oasis in spots(table.get("green")) if oasis in piles]
    for seat in SEATS:
        table.set(f"chips.{seat}", sum(height for owner, height in piles.values() if owner == seat))
        table.set(f"oases.{seat}", holders.count(seat))


def _remove(table: Table, piles: Piles, losers: list[Spot], cause: str) -> None:
    for seat in SEATS:
        turns.lose_chips(table, seat, sum(piles[spot].seat == seat for spot in losers), cause)
    for spot in losers:
        add_chips(piles, spot, -1)
