"""The island, its pawns and the Encounter being fought."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.engine import Board, Mark, Offer, View
from games.engine.drawing import box, pawn, target, words
from games.samples.stranded.island import DIRECTIONS, Island, island_of, pawns_of
from games.samples.stranded.offers import landings
from games.samples.stranded.rules import SEA

SIDE = 28
# See-through, so that the island darkens with the page.
WATER, SAND, JUNGLE = "#3d9be066", "#e3b95a88", "#4ea65a77"


def draw_board(view: View, offers: Sequence[Offer]) -> Board:
    island = island_of(view.rules)
    marks = [*_squares(island), *_encounter(view, island), *_pawns(view)]
    for offer in offers:
        if offer.verb == "place":
            marks += [
                target(x * SIDE + 1, y * SIDE + 1, SIDE - 3, SIDE - 3, offer.action(square=[x, y]))
                for x, y in landings(view)
            ]
        elif offer.verb == "step":
            marks += _steps(view, island, offer)
    return Board(island.width * SIDE, island.height * SIDE, marks, pawns=True)


def _squares(island: Island) -> Iterator[Mark]:
    """One path for each colour, because the page is sent again after every move."""
    outlines: dict[str, str] = {}
    for (x, y), terrain in island.terrain.items():
        fill = WATER if terrain == SEA else SAND if (x, y) in island.coast else JUNGLE
        square = f"M{x * SIDE} {y * SIDE}h{SIDE - 1}v{SIDE - 1}h{1 - SIDE}z"
        if terrain == SEA:
            wave = f"M{x * SIDE + 6} {y * SIDE + 14}q4 -5 8 0t8 0v1.5q-4 5 -8 0t-8 0z"
            outlines["#3d9be0"] = outlines.get("#3d9be0", "") + wave
        outlines[fill] = outlines.get(fill, "") + square
    for fill, outline in outlines.items():
        yield Mark("path", {"d": outline, "fill": fill})


def _encounter(view: View, island: Island) -> Iterator[Mark]:
    for card in view.cards("met"):
        x, y = island.width * SIDE // 2, island.height * SIDE // 2
        yield box(x - 75, y - 55, 150, 110, "var(--danger-soft)", 10)
        yield words(x, y - 34, card.name[:16], 16, "var(--danger)")
        yield words(x, y, card.face.glyph, 34, "var(--danger)")
        yield words(x, y + 35, card.face.text, 13)


def _pawns(view: View) -> Iterator[Mark]:
    pawns = pawns_of(view)
    for seat, (x, y) in pawns.items():
        sharing = [each for each in pawns if pawns[each] == (x, y)]
        shift = (2 * sharing.index(seat) - len(sharing) + 1) * 12 // len(sharing)
        radius = 11 if len(sharing) == 1 else 8
        yield from pawn(seat, x * SIDE + SIDE // 2 + shift, y * SIDE + SIDE // 2 + shift, radius)


def _steps(view: View, island: Island, offer: Offer) -> Iterator[Mark]:
    for way, (x, y) in island.steps[pawns_of(view)[view.seat]].items():
        square = target(x * SIDE + 1, y * SIDE + 1, SIDE - 3, SIDE - 3, offer.action(way=way))
        # A square is smaller than a thumb, so a tap just beyond it counts too.
        dx, dy = DIRECTIONS[way]
        corner = (min(x, x + dx) * SIDE, min(y, y + dy) * SIDE)
        beyond = box(*corner, SIDE * (1 + abs(dx)), SIDE * (1 + abs(dy)), "transparent")
        yield from (replace(beyond, tap=square.tap), square)
