"""A row for each character: the two stats to tap, a shift towards each, and the seesaw between."""

from collections.abc import Collection, Iterator, Sequence
from textwrap import shorten

from games.engine import Action, Board, Mark, Offer, View, who
from games.engine.drawing import box, caption, words
from games.samples.seesaw.stats import BRINK, TOTAL, Stats, voluntary_shifts

WIDTH, HEAD, ROW, KEY_WIDTH, KEY_HEIGHT = 360, 18, 90, 62, 44
MIDDLE = WIDTH // 2
INKS = ("var(--side-a)", "var(--side-b)")
MUTED = "var(--muted)"


def draw_seesaws(
    view: View, stats: Stats, offers: Sequence[Offer], barred: Collection[int], progress: str
) -> Board:
    """`barred` are those who may not shift by choice now."""
    head = HEAD if progress else 0
    marks = [words(MIDDLE, 7, progress, 12, MUTED)]
    by_verb = {offer.verb: offer for offer in offers}
    for seat in range(view.rules.players):
        top = head + seat * ROW
        keys = top + ROW - KEY_HEIGHT - 9
        marks += _heading(view, stats, seat, top)
        for side in (0, 1):
            marks += _stat(view, stats, seat, side, keys, by_verb.get("call"))
            if seat not in view.out and seat not in barred:
                marks += _shift(view, stats, seat, side, keys, by_verb)
        if view.finished:
            marks += _trail(view.get(f"trail.{seat}"), keys)
        else:
            marks += _seesaw(stats.value(view, seat, stats.left), keys, seat in view.out)
    return Board(WIDTH, head + ROW * view.rules.players, marks, draws_seats=True)


def _heading(view: View, stats: Stats, seat: int, top: int) -> Iterator[Mark]:
    check, last, fate = view.get("check"), view.get("last"), stats.fate(view, seat)
    edge = "var(--accent)" if check and check["seat"] == seat else "var(--rule)"
    fill = "none" if fate else "var(--surface)"
    yield Mark("rect", box(1, top + 1, WIDTH - 2, ROW - 5, fill, 8).attributes | {"stroke": edge})
    name = who(seat) + " (you)" * (seat == view.seat)
    yield caption(8, top + 13, name, 14, MUTED if fate else "var(--text)", bold=True)
    about = shorten(view.get(f"about.{seat}"), 58, placeholder="…")
    yield caption(8, top + 28, about, 11, MUTED)
    if fate:
        yield from _badge(top, f"Out: {fate.name}", "danger")
    elif stats.value(view, seat, stats.highest(view, seat)) >= BRINK and not view.finished:
        yield from _badge(top, "One from out", "warning")
    elif last and last["seat"] == seat and not view.finished:
        outcome, tone = ("success", "good") if last["success"] else ("failure", "danger")
        yield from _badge(top, f"{last['die']}: {outcome}", tone)


def _badge(top: int, text: str, tone: str) -> Iterator[Mark]:
    width = 14 + 13 * len(text) // 2
    yield box(WIDTH - 6 - width, top + 5, width, 17, f"var(--{tone}-soft)", 8)
    yield words(WIDTH - 6 - width // 2, top + 14, text, 11, f"var(--{tone})")


def _stat(
    view: View, stats: Stats, seat: int, side: int, y: int, call: Offer | None
) -> Iterator[Mark]:
    stat, x, check = stats.names[side], (6, WIDTH - 6 - KEY_WIDTH)[side], view.get("check")
    is_called = check and (check["seat"], check["stat"]) == (seat, stat)
    tap = call.action(who=seat, stat=stat) if call and seat not in view.out else None
    yield _key(x, y, "var(--accent)" if is_called else "var(--sunken)", INKS[side], tap)
    ink = "var(--on-accent)" if is_called else "var(--text)"
    yield words(x + KEY_WIDTH // 2, y + 11, stat, 11, ink)
    yield words(x + KEY_WIDTH // 2, y + 29, str(stats.value(view, seat, stat)), 22, ink)


def _shift(
    view: View, stats: Stats, seat: int, side: int, y: int, offers: dict[str, Offer]
) -> Iterator[Mark]:
    x = (10 + KEY_WIDTH, WIDTH - 10 - 2 * KEY_WIDTH)[side]
    for verb, shift in voluntary_shifts(view.rules).items():
        offer = offers.get(verb)
        if (
            offer
            and shift.values["To"] == stats.names[side]
            and (offer.fields or view.seat == seat)
        ):
            tap = offer.action(who=seat) if offer.fields else offer.action()
            yield _key(x, y, "none", "var(--rule)", tap)
            points = f"+{shift.values['N']}"
            yield words(x + KEY_WIDTH // 2, y + 11, shift.name.partition(" ")[0][:10], 10, MUTED)
            yield words(x + KEY_WIDTH // 2, y + 29, (f"‹ {points}", f"{points} ›")[side], 14, MUTED)
            return


def _key(x: int, y: int, fill: str, outline: str, tap: Action | None) -> Mark:
    shape = box(x, y, KEY_WIDTH, KEY_HEIGHT, fill, 7).attributes
    return Mark("rect", shape | {"stroke": outline if tap else "none", "stroke-width": 2}, tap=tap)


def _seesaw(left: int, y: int, is_out: bool) -> Iterator[Mark]:
    """Each point is a weight on its own end of the plank."""
    pivot = y + 30
    yield Mark("path", {"d": f"M{MIDDLE} {pivot}l8 13h-16z", "fill": "var(--field-border)"})
    tilt: dict[str, int | str] = {
        "transform": f"rotate({(TOTAL // 2 - left) * 6} {MIDDLE} {pivot})"
    }
    yield Mark("rect", box(MIDDLE - 42, pivot - 3, 84, 4, MUTED, 2).attributes | tilt)
    for side, points in enumerate((left, TOTAL - left)):
        for point in range(points):
            # Piled three, two, one.
            layer = (point > 2) + (point > 4)
            reach = 36 - 11 * (point - (0, 3, 5)[layer]) - 5 * layer
            centre = {"cx": MIDDLE + (-reach, reach)[side], "cy": pivot - 8 - 9 * layer, "r": 5}
            yield Mark("circle", {**centre, "fill": MUTED if is_out else INKS[side], **tilt})


def _trail(values: Sequence[int], y: int) -> Iterator[Mark]:
    """The left stat after each shift of the session."""
    left, width = KEY_WIDTH + 18, WIDTH - 2 * (KEY_WIDTH + 18)
    yield Mark("path", {"d": f"M{left} {y + 22}h{width}", "stroke": "var(--rule)"})
    steps = max(len(values) - 1, 1)
    points = [f"{left + width * n // steps} {y + 43 - 7 * v}" for n, v in enumerate(values)]
    line = {"d": f"M{'L'.join(points)}h0", "fill": "none", "stroke-linecap": "round"}
    yield Mark("path", {**line, "stroke": INKS[0], "stroke-width": 2})
