"""The bead clock, drawn. Tapping the next well spends a bead to wait."""

from collections.abc import Iterator
from math import cos, sin, tau

from games.engine import Action, Mark, View
from games.samples.oases import clock
from games.samples.oases.turns import COLOURS

BEAD = "#e5892b"


def label(x: int, y: int, text: str, size: int, fill: str, anchor: str = "middle") -> Mark:
    style: dict[str, int | str] = {"font-size": size, "font-weight": 600, "text-anchor": anchor}
    return Mark("text", {"x": x, "y": y + size * 35 // 100, "fill": fill, **style}, text)


def disc(x: int, y: int, radius: int, fill: str, stroke: str = "none", width: int = 1) -> Mark:
    paint: dict[str, int | str] = {"fill": fill, "stroke": stroke, "stroke-width": width}
    return Mark("circle", {"cx": x, "cy": y, "r": radius, **paint})


def dial(view: View, x: int, y: int, radius: int, wait: Action | None) -> Iterator[Mark]:
    filled, size = clock.filled_wells(view), radius * 23 // 100
    for well in range(1, clock.WELLS + 1):
        angle = tau * well / clock.WELLS
        at = x + round(radius * sin(angle)), y - round(radius * cos(angle))
        is_next = well == clock.next_well(view) and not view.finished
        if well in filled:
            yield disc(*at, size, BEAD, "var(--text)" if well == filled[0] else "none", 2)
        elif is_next:
            yield disc(*at, size, "var(--accent-soft)", "var(--accent)", 2)
        elif clock.effect_at(view.rules, well, clock.GROW):
            yield disc(*at, size, "var(--good-soft)", "var(--good)")
        else:
            yield disc(*at, size, "var(--surface)", "var(--field-border)")
        ink = "#21201c" if well in filled else "var(--muted)"
        yield label(*at, str(well), min(16, size + 1), ink)
        if is_next and wait:
            yield Mark("circle", disc(*at, max(22, size), "none").attributes, tap=wait)


def held_beads(view: View, seat: int, x: int, y: int) -> Iterator[Mark]:
    yield label(x, y, COLOURS[seat], 14, "var(--text)", "start")
    beads = view.get(f"beads.{seat}")
    for bead in range(beads):
        yield disc(x + 62 + 17 * bead, y, 7, BEAD)
    if not beads:
        yield label(x + 55, y, "no beads", 13, "var(--muted)", "start")


def legend(view: View) -> list[str]:
    lines = []
    for well in range(1, clock.WELLS + 1):
        if chips := clock.effect_at(view.rules, well, clock.GROW):
            lines.append(f"{well}: Oases grow by {chips}")
        if clock.effect_at(view.rules, well, clock.ADD_BEAD) and view.get("spares"):
            lines.append(f"{well}: new bead ({view.get('spares')} left)")
    return lines
