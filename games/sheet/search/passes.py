"""Telling a `pass` among sightings.

Its cards are seen to move a place at a time, so a hand takes in its neighbour's before giving up
its own. Taken one by one, those backs could be any of the two hands' cards.
"""

from collections.abc import Mapping, Sequence, Sized

from games.sheet.machine.layout import Layout
from games.sheet.search.sightings import Moved, Sighting


def pass_at(
    layout: Layout, piles: Mapping[int, Sized], sightings: Sequence[Sighting], start: int
) -> list[Moved]:
    """The moves from `start` in which several passed places each give up all that they hold now."""
    moves: list[Moved] = []
    sources: set[int] = set()
    while (at := start + len(moves)) < len(sightings):
        first = sightings[at]
        if not isinstance(first, Moved) or first.source in sources:
            break
        held, count = layout.held.get(first.source), len(piles.get(first.source, ()))
        if not (held and held.holding.is_passed and count):
            break
        alike = [
            each
            for each in sightings[at : at + count]
            if isinstance(each, Moved) and each[:2] == first[:2] and not each.is_under
        ]
        if len(alike) < count:
            break
        moves += alike
        sources.add(first.source)
    return moves if len(sources) > 1 else []
