"""Where each card lies on each sheet of paper, in millimetres from the top left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from designlab.printing.typeset.cards import Paper
from designlab.printing.typeset.sizes import PAPER_SIZES, Size

# Most home printers cannot reach nearer to the edge.
MARGIN = 5.0


class Copy(NamedTuple):
    """The numbers of a front and of its back."""

    front: int
    back: int


class Slot(Struct, frozen=True):
    side: int
    x: float
    y: float
    # Degrees clockwise.
    turn: int


class PaperSide(Struct, frozen=True):
    slots: list[Slot]
    cuts_x: list[float] = []
    cuts_y: list[float] = []
    folds_x: list[float] = []
    folds_y: list[float] = []


class CutGrid(NamedTuple):
    """Cells without gaps, so that one cut parts two cards. A fold-over cell holds both sides."""

    columns: int
    rows: int
    width: float
    height: float
    turn: int

    @property
    def cells(self) -> int:
        return self.columns * self.rows


def grid_for(card: Size, paper: Paper) -> CutGrid:
    """Upright, unless more cards fit on their side."""
    sheet = PAPER_SIZES[paper.size]
    across = card.width * (2 if paper.backs == "fold" else 1)
    grids = (
        CutGrid(
            int((sheet.width - 2 * MARGIN) / w), int((sheet.height - 2 * MARGIN) / h), w, h, turn
        )
        for w, h, turn in ((across, card.height, 0), (card.height, across, 90))
    )
    return max(grids, key=lambda grid: grid.cells)


def impose(copies: Sequence[Copy], card: Size, paper: Paper) -> Iterator[PaperSide]:
    grid = grid_for(card, paper)
    for start in range(0, len(copies), grid.cells):
        yield from _sheet(copies[start : start + grid.cells], grid, paper)


def _sheet(copies: Sequence[Copy], grid: CutGrid, paper: Paper) -> Iterator[PaperSide]:
    sheet = PAPER_SIZES[paper.size]
    left = (sheet.width - grid.columns * grid.width) / 2
    top = (sheet.height - grid.rows * grid.height) / 2
    xs = [left + column * grid.width for column in range(grid.columns + 1)]
    ys = [top + row * grid.height for row in range(-(-len(copies) // grid.columns) + 1)]
    cells = [(copy, xs[n % grid.columns], ys[n // grid.columns]) for n, copy in enumerate(copies)]
    fronts = [Slot(copy.front, x, y, grid.turn) for copy, x, y in cells]
    if paper.backs == "fold":
        right, down = (0, grid.height / 2) if grid.turn else (grid.width / 2, 0)
        backs = [Slot(copy.back, x + right, y + down, grid.turn) for copy, x, y in cells]
        folds_x = [x + right for x in xs[:-1] if right]
        yield PaperSide(fronts + backs, xs, ys, folds_x, [y + down for y in ys[:-1] if down])
        return
    yield PaperSide(fronts, xs, ys)
    if paper.backs == "duplex":
        # Flipping on the long edge mirrors the columns, and turns a sideways card the other way.
        mirror = sheet.width - grid.width + paper.shift_right
        yield PaperSide(
            [Slot(copy.back, mirror - x, y + paper.shift_down, -grid.turn) for copy, x, y in cells]
        )
