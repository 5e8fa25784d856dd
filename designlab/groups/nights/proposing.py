"""Proposing one round's tables. People and games are plain ids."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Wish(NamedTuple):
    game: int
    fewest: int
    most: int
    # Those of its team who are here. The first who is free sits at its table.
    designers: tuple[int, ...] = ()
    designer_watches: bool = False


@dataclass
class Proposal:
    wish: Wish
    players: list[int] = field(default_factory=list)
    watchers: list[int] = field(default_factory=list)


def propose(
    people: Sequence[int], wishes: Sequence[Wish], played: Counter[tuple[int, int]]
) -> list[Proposal]:
    """Both lists are in order of claim. `played` counts earlier plays by person and game.

    A game gets a table whenever the people left over from those before it are enough.
    """
    free, spare, tables = list(people), len(people), []
    for wish in wishes:
        designer = next((one for one in wish.designers if one in free), None)
        watches = designer is not None and wish.designer_watches
        if wish.fewest + watches > spare or (wish.designers and designer is None):
            continue
        spare -= wish.fewest + watches
        tables.append(table := Proposal(wish))
        if designer is not None:
            (table.watchers if watches else table.players).append(designer)
            free.remove(designer)
    # Those with the least claim wait, if there are more people than places.
    free = free[: sum(table.wish.most - len(table.players) for table in tables)]
    while free:
        table = min(
            (table for table in tables if len(table.players) < table.wish.most),
            key=lambda one: (len(one.players) >= one.wish.fewest, len(one.players)),
        )
        table.players.append(
            tester := min(free, key=lambda one: _staleness(one, table.wish, played))
        )
        free.remove(tester)
    return tables


def _staleness(person: int, wish: Wish, played: Counter[tuple[int, int]]) -> tuple[bool, int]:
    """A game learns most from those who have not made it, or played it."""
    return person in wish.designers, played[person, wish.game]
