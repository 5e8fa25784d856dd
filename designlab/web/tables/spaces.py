"""Laying a track or a grid out on a page. Each row is a fragment, so a move redraws few."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from games.engine import Space, SpacesBox

# As many named spaces as fit across a phone.
ACROSS = 6
# A longer loop would leave no room for its names round a square, so it winds like a track.
LONGEST_RING = 22
_TOWARDS = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}


class Stop(NamedTuple):
    """A space of a track, where it is drawn."""

    space: Space
    number: int
    row: int
    column: int
    # Where the track goes from here: "right", "left", "down", "up", "round" to its start, or "".
    onward: str


def stops_of(track: SpacesBox) -> list[Stop]:
    count, is_loop = len(track.spaces), track.shape == "loop"
    cells = list(_ring(count) if is_loop and 8 <= count <= LONGEST_RING else _winding(count))
    stops = []
    for place, (space, (row, column)) in enumerate(zip(track.spaces, cells, strict=False)):
        next_row, next_column = cells[(place + 1) % len(cells)]
        onward = _TOWARDS.get((next_row - row, next_column - column), "round")
        is_end = place == count - 1 and not is_loop
        stops.append(Stop(space, place + 1, row + 1, column + 1, "" if is_end else onward))
    return stops


def _winding(count: int) -> Iterator[tuple[int, int]]:
    for place in range(count):
        row, column = divmod(place, ACROSS)
        yield row, ACROSS - 1 - column if row % 2 else column


def _ring(count: int) -> Iterator[tuple[int, int]]:
    """Clockwise from the top left. An odd count leaves its last cell empty."""
    half = ceil(count / 2)
    right = min(ACROSS - 1, half - 2)
    bottom = half - right
    yield from ((0, column) for column in range(right))
    yield from ((row, right) for row in range(bottom))
    yield from ((bottom, column) for column in range(right, 0, -1))
    yield from ((row, 0) for row in range(bottom, 0, -1))
