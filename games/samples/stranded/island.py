"""The grid of Land and Sea. A square is (x, y), and a diagonal counts as one space."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from games.engine import Rules, Table, View
from games.samples.stranded.rules import LAND, SEA

ISLAND, SQUARES = "Island", "Squares"
LETTERS = {"L": LAND, "S": SEA}
SIDES = range(2, 26)
DIRECTIONS = {
    "north-west": (-1, -1),
    "north": (0, -1),
    "north-east": (1, -1),
    "west": (-1, 0),
    "east": (1, 0),
    "south-west": (-1, 1),
    "south": (0, 1),
    "south-east": (1, 1),
}
Square = tuple[int, int]


class Island:
    def __init__(self, rules: Rules) -> None:
        rows = [_letters(c.values[SQUARES]) for c in rules.lists[ISLAND] for _ in range(c.quantity)]
        self.width, self.height = len(rows[0]), len(rows)
        self.terrain = {
            (x, y): LETTERS[letter] for y, row in enumerate(rows) for x, letter in enumerate(row)
        }
        self.steps = {
            (x, y): {
                way: (x + dx, y + dy)
                for way, (dx, dy) in DIRECTIONS.items()
                if (x + dx, y + dy) in self.terrain
            }
            for x, y in self.terrain
        }
        self.coast = [
            square
            for square, terrain in self.terrain.items()
            if terrain == LAND and SEA in map(self.terrain.get, self.steps[square].values())
        ]
        self._distances: dict[tuple[Square, str], int] = {}

    def distance_to(self, terrain: str, square: Square) -> int:
        if (square, terrain) not in self._distances:
            such = (each for each, kind in self.terrain.items() if kind == terrain)
            self._distances[square, terrain] = nearest(square, such)
        return self._distances[square, terrain]

    def landings(self, pawns: Sequence[Square], spacing: int) -> list[Square]:
        """Coast far enough from every pawn or, if there is none, as far as can be."""
        room = {square: min(spacing, nearest(square, pawns)) for square in self.coast}
        most = max(room.values())
        return [square for square in self.coast if room[square] == most]


def distance(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def nearest(square: Square, others: Iterable[Square]) -> int:
    return min((distance(square, other) for other in others), default=1_000)


def pawns_of(sight: Table | View) -> dict[int, Square]:
    squares = ((seat, sight.get(f"square.{seat}")) for seat in range(sight.rules.players))
    return {seat: (square[0], square[1]) for seat, square in squares if square}


@lru_cache(maxsize=16)
def island_of(rules: Rules) -> Island:
    return Island(rules)


def island_problems(rules: Rules) -> Iterator[str]:
    rows = [card for card in rules.lists[ISLAND] if card.quantity]
    limits = f"{SIDES[0]} to {SIDES[-1]}"
    if (height := sum(card.quantity for card in rows)) not in SIDES:
        yield f"{ISLAND} has {height} rows. It needs {limits}."
        return
    widths = [len(_letters(card.values[SQUARES])) for card in rows]
    usual = max(widths, key=widths.count)
    for card, width in zip(rows, widths, strict=True):
        cell = f"{SQUARES} of “{card.name}” in {ISLAND} is “{card.values[SQUARES][:40]}”."
        if not set(_letters(card.values[SQUARES])) <= set(LETTERS):
            yield f"{cell} Use L for Land and S for Sea."
            return
        if width != usual or width not in SIDES:
            yield f"{cell} Every row needs the same number of squares, from {limits}."
            return
    if not island_of(rules).coast:
        yield f"{ISLAND} has no coast to start on. It needs Land next to Sea."


def _letters(cell: str) -> str:
    return "".join(cell.upper().split())
