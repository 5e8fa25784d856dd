"""Moving stacks of camels. A race is a list of (space, camel), from last place to first."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine import Table, View

OASIS, MIRAGE = "oasis", "mirage"
STEPS = {OASIS: 1, MIRAGE: -1}
Race = Sequence[Sequence[Any]]


def moved(race: Race, rank: int, face: int, steps: Mapping[int, int]) -> list[Sequence[Any]]:
    """After the camel at `rank` rolls `face`. `steps` are the desert tiles' pushes, by space."""
    start, top = race[rank][0], rank + 1
    while top < len(race) and race[top][0] == start:
        top += 1
    push = steps.get(start + face, 0)
    space = start + face + push
    others = [*race[:rank], *race[top:]]
    # A mirage puts the stack underneath any camels there.
    level = space - 1 if push < 0 else space
    behind = sum(other[0] <= level for other in others)
    others[behind:behind] = [(space, camel) for _, camel in race[rank:top]]
    return others


def desert_tiles(table: Table | View) -> dict[int, tuple[int, str]]:
    """The owner and the side, by space."""
    tiles = ((seat, table.get(f"desert.{seat}")) for seat in range(table.rules.players))
    return {tile[0]: (seat, tile[1]) for seat, tile in tiles if tile}


def pushes(table: Table | View) -> dict[int, int]:
    return {space: STEPS[side] for space, (_, side) in desert_tiles(table).items()}


def tile_spaces(view: View, seat: int) -> list[int]:
    """Where this player's desert tile may go."""
    barred = {space for space, _ in view.get("race")}
    for space, (owner, _) in desert_tiles(view).items():
        barred |= {space} if owner == seat else {space - 1, space, space + 1}
    return [space for space in range(2, view.rules.params["spaces"] + 1) if space not in barred]


def lead(table: Table | View) -> int:
    """The leading camel's space, or 0 before any is placed."""
    race = table.get("race")
    return int(race[-1][0]) if race else 0
