"""Plotly figures, as JSON: playtests as dots, and estimates as bars or lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from designlab.stats.frames import (
    CLEAR,
    MUTED,
    PAPER,
    SIDE_COLOURS,
    SIDE_SYMBOLS,
    TEXT,
    Axis,
    Figure,
    Trace,
    bar,
    figure,
    note,
    plain,
    row_axis,
    row_label,
    scatter,
    short,
    value_axis,
)
from designlab.stats.methods import Estimate


class Dot(Struct, frozen=True, gc=False):
    value: float
    text: str
    url: str = ""
    hollow: bool = False


@dataclass(frozen=True)
class Strip:
    """A row of dots, with its centre and interval drawn underneath."""

    label: str
    side: int
    caption: str
    dots: Sequence[Dot]
    centre: float | None = None
    interval: Estimate | None = None


@dataclass(frozen=True)
class Series:
    """One side's estimate for each category; None where it has none."""

    label: str
    side: int
    estimates: Sequence[Estimate | None]
    texts: Sequence[str]


def dot_chart(strips: Sequence[Strip], axis: Axis) -> Figure:
    values = [dot.value for strip in strips for dot in strip.dots]
    values += [strip.centre for strip in strips if strip.centre is not None]
    # An interval from three playtests can dwarf the dots; its caption still gives both ends.
    reach = 2 * max(map(abs, values), default=0)
    values += [end for one in strips for end in one.interval or () if abs(end) <= reach]
    x_axis = value_axis(axis, values)
    width = x_axis["range"][1] - x_axis["range"][0]
    traces, labels = [], []
    for row, strip in enumerate(strips):
        nudges = fan_out([dot.value for dot in strip.dots], width / 24)
        traces += [*_interval_line(strip, row + 0.84), *_centre_tick(strip, row + 0.84, 14)]
        traces.append(_dot_trace(strip, [row + 0.5 + nudge for nudge in nudges]))
        labels.append(_strip_label(strip, row))
    return figure(traces, labels, x_axis, row_axis(len(strips)), 96 * len(strips))


def tally_chart(strips: Sequence[Strip], axis: Axis) -> Figure:
    """Dots threaded on a line from zero, like beads. A strip's centre is what was expected."""
    traces, labels = [], []
    for row, strip in enumerate(strips):
        total, height = max((dot.value for dot in strip.dots), default=0), row + 0.68
        thread = {"color": SIDE_COLOURS[strip.side], "width": 2}
        traces.append(scatter(x=[0, total], y=[height] * 2, mode="lines", line=thread))
        traces += [*_centre_tick(strip, height, 22), _dot_trace(strip, [height] * len(strip.dots))]
        labels.append(_strip_label(strip, row))
    return figure(traces, labels, value_axis(axis, []), row_axis(len(strips)), 50 * len(strips))


def bar_chart(categories: Sequence[str], series: Sequence[Series], axis: Axis) -> Figure:
    """Bars from zero with their intervals, each labelled with its side and value."""
    ends = [end for one in series for estimate in one.estimates for end in estimate or ()]
    x_axis = value_axis(axis, ends)
    x_axis["range"][1] += 0.5 * (x_axis["range"][1] - x_axis["range"][0])
    if axis.percent:
        x_axis["tickvals"] = [0, 0.25, 0.5, 0.75, 1] if max(ends, default=0) > 0.4 else None
    heading = 1.0 if any(categories) else 0.0
    lines = heading + len(series) + 0.3
    named = [(row, name) for row, name in enumerate(categories) if name]
    labels = [row_label(short(name, 44), row * lines) for row, name in named]
    traces = []
    for place, one in enumerate(series):
        rows, found, texts = _present(one)
        heights = [row * lines + heading + place + 0.55 for row in rows]
        colour = SIDE_COLOURS[one.side]
        traces.append(
            bar(
                x=[estimate.value for estimate in found],
                y=heights,
                orientation="h",
                width=0.75,
                marker={"color": colour, "line": {"width": 0}},
                error_x=error_bars(found, TEXT),
            )
        )
        labels += [
            note(f"<b>{plain(text)}</b> in {short(one.label)}", max(estimate.high, 0), height)
            for estimate, text, height in zip(found, texts, heights, strict=True)
        ]
    total = lines * len(categories)
    return figure(traces, labels, x_axis, row_axis(total), round(20 * total))


def line_chart(
    categories: Sequence[str], series: Sequence[Series], axis: Axis, level: float | None = None
) -> Figure:
    """Estimates across seats, each line labelled at its end. `level` marks a fair share."""
    ends = [end for one in series for estimate in one.estimates for end in estimate or ()]
    y_axis = value_axis(axis, [*ends, level or 0])
    traces, last_points = [], []
    if level is not None:
        dotted = {"color": MUTED, "width": 1, "dash": "dot"}
        edges = [-0.4, len(categories) - 0.8]
        traces.append(scatter(x=edges, y=[level] * 2, mode="lines", line=dotted))
    for one in series:
        places, found, texts = _present(one)
        colour = SIDE_COLOURS[one.side]
        traces.append(
            scatter(
                x=places,
                y=[estimate.value for estimate in found],
                mode="lines+markers",
                line={"color": colour, "width": 2},
                marker={"color": colour, "size": 9, "symbol": SIDE_SYMBOLS[one.side]},
                error_y=error_bars(found, colour),
                hovertext=[f"{short(one.label)}: {plain(text)}" for text in texts],
                hoverinfo="text",
            )
        )
        last_points += [(found[-1].value, places[-1], one)] if found else []
    labels, floor = [], y_axis["range"][0]
    line_height = (y_axis["range"][1] - floor) / 17
    for height, place, one in sorted(last_points, key=lambda point: point[0]):
        floor = max(height, floor + line_height)
        label = note(f"<b>{short(one.label, 9)}</b>", place, floor)
        labels.append(label | {"xshift": 10, "font": {"color": SIDE_COLOURS[one.side]}})
    x_axis = {
        "range": [-0.4, len(categories) - 1 + 0.25 * len(categories)],
        "tickvals": list(range(len(categories))),
        "ticktext": [short(name) for name in categories],
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }
    return figure(traces, labels, x_axis, y_axis, 280)


def _dot_trace(strip: Strip, heights: Sequence[float]) -> Trace:
    return dot_trace(strip.dots, strip.side, [dot.value for dot in strip.dots], heights)


def dot_trace(dots: Sequence[Dot], side: int, x: Sequence[float], y: Sequence[float]) -> Trace:
    colour = SIDE_COLOURS[side]
    return scatter(
        x=x,
        y=y,
        mode="markers",
        marker={
            "size": 12 if len(dots) <= 30 else 8,
            "color": [CLEAR if dot.hollow else colour for dot in dots],
            "line": {"color": [colour if dot.hollow else PAPER for dot in dots], "width": 1},
        },
        hovertext=[plain(dot.text) for dot in dots],
        hoverinfo="text",
        customdata=[dot.url for dot in dots],
        cliponaxis=False,
    )


def fan_out(values: Sequence[float], dot_width: float) -> list[float]:
    """Vertical offsets, in rows, that keep dots of nearly equal value from hiding each other."""
    lanes: list[float] = []
    offsets = [0] * len(values)
    for index in sorted(range(len(values)), key=values.__getitem__):
        free = (lane for lane, last in enumerate(lanes) if values[index] - last >= dot_width)
        lane = next(free, len(lanes))
        lanes[lane : lane + 1] = [values[index]]
        # Lanes alternate above and below the middle.
        offsets[index] = (lane + 1) // 2 * (-1) ** lane
    gap = min(0.125, 0.22 / max(1, len(lanes) // 2))
    return [offset * gap for offset in offsets]


def _interval_line(strip: Strip, height: float) -> list[Trace]:
    if strip.interval is None:
        return []
    line = {"color": SIDE_COLOURS[strip.side], "width": 3}
    return [scatter(x=list(strip.interval[1:]), y=[height] * 2, mode="lines", line=line)]


def _centre_tick(strip: Strip, height: float, pixels: int) -> list[Trace]:
    if strip.centre is None:
        return []
    tick = {"symbol": "line-ns", "size": pixels * 0.7, "line": {"color": TEXT, "width": 2}}
    return [scatter(x=[strip.centre], y=[height], mode="markers", marker=tick)]


def _strip_label(strip: Strip, row: int) -> dict[str, Any]:
    return row_label(f"<b>{short(strip.label)}</b>  {plain(strip.caption)}", row)


def _present(series: Series) -> tuple[list[int], list[Estimate], list[str]]:
    found = {place: one for place, one in enumerate(series.estimates) if one is not None}
    return list(found), list(found.values()), [series.texts[place] for place in found]


def error_bars(estimates: Sequence[Estimate], colour: str) -> dict[str, Any]:
    return {
        "array": [one.high - one.value for one in estimates],
        "arrayminus": [one.value - one.low for one in estimates],
        "color": colour,
        "thickness": 1.25,
        "width": 3,
    }
