"""The bowling sheet, drawn, and the shapes that the lanes share with it."""

from collections.abc import Iterator

from games.engine import Action, Mark, View, who
from games.samples.perfect_game.alley import bowler, sheet
from games.samples.perfect_game.scoring import FRAMES, PINS, SPARE, STRIKE, Frame

WIDTH = 360
# A lane is wood in the dark too.
WOOD, WOOD_LINE, PIT, INK = "#ecd9b0", "#8a6a38", "#3c3a35", "#21201c"
FRAME_WIDTH, BALL_WIDTH, FRAME_HEIGHT = 34, 17, 40
NAME_HEIGHT = 18


def box(
    x: int,
    y: int,
    width: int,
    height: int,
    fill: str,
    line: str = "none",
    tap: Action | None = None,
) -> Mark:
    place: dict[str, int | str] = {"x": x, "y": y, "width": width, "height": height}
    return Mark("rect", place | {"fill": fill, "stroke": line}, tap=tap)


def label(x: int, y: int, text: str, size: int, fill: str, anchor: str = "middle") -> Mark:
    font: dict[str, int | str] = {"font-size": size, "font-weight": 600, "text-anchor": anchor}
    return Mark("text", font | {"x": x, "y": y + size * 35 // 100, "fill": fill}, text)


def turned_pins(standing: int, is_split: bool) -> Iterator[Mark]:
    """The turned card, as a row of pins."""
    yield box(0, 0, WIDTH, 40, PIT)
    turned = f"Turned: {standing}{' split' * is_split}" if standing else "No card turned"
    yield label(10, 20, turned, 15, "#fff", "start")
    for pin in range(PINS):
        is_up = pin < standing
        paint: dict[str, int | str] = {"r": 8 if is_up else 3, "fill": "#fff" if is_up else "#777"}
        yield Mark("circle", {"cx": 162 + 20 * pin, "cy": 20, **paint})


def score_sheet(view: View, top: int, seats: list[int]) -> tuple[int, list[Mark]]:
    """Gives where it ends, and its marks."""
    marks: list[Mark] = []
    y = top
    for seat in seats:
        now, is_up = sheet(view, seat), seat == bowler(view) and not view.finished
        name = " · ".join(filter(None, [who(seat), view.get(f"kit.{seat}")]))
        marks.append(
            label(2, y + 9, name, 13, "var(--accent)" if is_up else "var(--text)", "start")
        )
        for n in range(FRAMES):
            frame = now.frames[n] if n < len(now.frames) else Frame((), None)
            marks += _frame(n, y + NAME_HEIGHT, frame, is_up and n == now.frames_done)
        y += NAME_HEIGHT + FRAME_HEIGHT + 3
    for n in range(FRAMES):
        marks.append(label(_left(n) + _width(n) // 2, y + 6, str(n + 1), 11, "var(--muted)"))
    return y + 14, marks


def _left(number: int) -> int:
    return 1 + number * FRAME_WIDTH


def _width(number: int) -> int:
    return FRAME_WIDTH + BALL_WIDTH * (number == FRAMES - 1)


def _frame(number: int, y: int, frame: Frame, is_now: bool) -> Iterator[Mark]:
    x, width = _left(number), _width(number)
    fill = "var(--accent-soft)" if is_now else "var(--surface)"
    yield box(x, y, width, FRAME_HEIGHT, fill, "var(--field-border)")
    for corner in range(x + BALL_WIDTH, x + width, BALL_WIDTH):
        yield box(corner, y, BALL_WIDTH, BALL_WIDTH, "none", "var(--field-border)")
    # A strike is written in the corner box, except in the tenth frame.
    first = frame.marks == (STRIKE,) and number < FRAMES - 1
    for place, mark in enumerate(frame.marks, start=first):
        ink = {STRIKE: "var(--danger)", SPARE: "var(--accent)"}.get(mark, "var(--text)")
        yield label(x + BALL_WIDTH * place + 9, y + 9, mark, 13, ink)
    if frame.total is not None:
        yield label(x + width // 2, y + 29, str(frame.total), 13, "var(--text)")
