"""Plotly figures, as JSON for static/js/charts.js.

Colours are CSS variables that the script resolves, so charts follow light and dark. Titles are
left to the page, where they can wrap, and labels sit above their rows to spare a phone's width.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import plotly.graph_objects as go

from designlab.stats.methods import Estimate

Figure = dict[str, Any]

SIDE_COLOURS = ("var(--chart-a)", "var(--chart-b)")
SIDE_SYMBOLS = ("circle", "diamond")
TEXT, MUTED, GRID = "var(--chart-text)", "var(--chart-muted)", "var(--chart-grid)"
PAPER, CLEAR = "var(--chart-paper)", "rgba(0,0,0,0)"
AXIS_PIXELS = 48
LONGEST_LABEL = 22


@dataclass(frozen=True)
class Axis:
    title: str
    # None lets the data decide; the axis still takes in zero.
    limits: tuple[float, float] | None = None
    percent: bool = False
    step: float | None = None


@dataclass(frozen=True)
class Dot:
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


def dot_chart(strips: Sequence[Strip], axis: Axis, row_pixels: int = 92) -> Figure:
    values = [dot.value for strip in strips for dot in strip.dots]
    values += [strip.centre for strip in strips if strip.centre is not None]
    # An interval from three playtests can dwarf the dots; its caption still gives both ends.
    reach = 2 * max(map(abs, values), default=0)
    values += [end for one in strips for end in one.interval or () if abs(end) <= reach]
    x_axis = _value_axis(axis, values)
    width = x_axis["range"][1] - x_axis["range"][0]
    traces, labels = [], []
    for row, strip in enumerate(strips):
        traces += [*_interval_traces(strip, row + 0.82), _dot_trace(strip, row + 0.5, width)]
        labels.append(_row_label(f"<b>{_label(strip.label)}</b>  {_text(strip.caption)}", row))
    return _figure(traces, labels, x_axis, _row_axis(len(strips)), row_pixels * len(strips))


def bar_chart(categories: Sequence[str], series: Sequence[Series], axis: Axis) -> Figure:
    """Bars from zero with their intervals, each labelled with its side and value."""
    ends = [end for one in series for estimate in one.estimates for end in estimate or ()]
    x_axis = _value_axis(axis, ends)
    x_axis["range"][1] += 0.42 * (x_axis["range"][1] - x_axis["range"][0])
    if axis.percent:
        x_axis["tickvals"] = [0, 0.25, 0.5, 0.75, 1] if max(ends, default=0) > 0.4 else None
    heading = 1.0 if any(categories) else 0.0
    lines = heading + len(series) + 0.3
    named = [(row, name) for row, name in enumerate(categories) if name]
    labels = [_row_label(_label(name, 44), row * lines) for row, name in named]
    traces = []
    for place, one in enumerate(series):
        rows, found, texts = _present(one)
        heights = [row * lines + heading + place + 0.55 for row in rows]
        colour = SIDE_COLOURS[one.side]
        traces.append(
            go.Bar(
                x=[estimate.value for estimate in found],
                y=heights,
                orientation="h",
                width=0.75,
                marker={"color": colour, "line": {"width": 0}},
                error_x=_error_bars(found, TEXT),
                hoverinfo="skip",
            )
        )
        labels += [
            _note(f"<b>{_text(text)}</b> {_label(one.label, 10)}", max(estimate.high, 0), height)
            for estimate, text, height in zip(found, texts, heights, strict=True)
        ]
    total = lines * len(categories)
    return _figure(traces, labels, x_axis, _row_axis(total), round(20 * total))


def line_chart(
    categories: Sequence[str], series: Sequence[Series], axis: Axis, level: float | None = None
) -> Figure:
    """Estimates across seats, each line labelled at its end. `level` marks a fair share."""
    ends = [end for one in series for estimate in one.estimates for end in estimate or ()]
    y_axis = _value_axis(axis, [*ends, level or 0])
    traces, last_points = [], []
    if level is not None:
        dotted = {"color": MUTED, "width": 1, "dash": "dot"}
        edges = [-0.4, len(categories) - 0.8]
        traces.append(go.Scatter(x=edges, y=[level] * 2, mode="lines", line=dotted))
    for one in series:
        places, found, texts = _present(one)
        colour = SIDE_COLOURS[one.side]
        traces.append(
            go.Scatter(
                x=places,
                y=[estimate.value for estimate in found],
                mode="lines+markers",
                line={"color": colour, "width": 2},
                marker={"color": colour, "size": 9, "symbol": SIDE_SYMBOLS[one.side]},
                error_y=_error_bars(found, colour),
                hovertext=[f"{_label(one.label)}: {_text(text)}" for text in texts],
                hoverinfo="text",
            )
        )
        last_points += [(found[-1].value, places[-1], one)] if found else []
    labels, floor = [], y_axis["range"][0]
    line_height = (y_axis["range"][1] - floor) / 13
    for height, place, one in sorted(last_points, key=lambda point: point[0]):
        floor = max(height, floor + line_height)
        label = _note(f"<b>{_label(one.label, 8)}</b>", place, floor)
        labels.append(label | {"xshift": 10, "font": {"color": SIDE_COLOURS[one.side]}})
    x_axis = {
        "range": [-0.4, len(categories) - 1 + 0.25 * len(categories)],
        "tickvals": list(range(len(categories))),
        "ticktext": [_label(name) for name in categories],
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }
    return _figure(traces, labels, x_axis, y_axis, 200)


def _dot_trace(strip: Strip, height: float, axis_width: float) -> go.Scatter:
    colour = SIDE_COLOURS[strip.side]
    nudges = _fan_out([dot.value for dot in strip.dots], axis_width / 26)
    return go.Scatter(
        x=[dot.value for dot in strip.dots],
        y=[height + nudge for nudge in nudges],
        mode="markers",
        marker={
            "size": 12 if len(strip.dots) <= 30 else 8,
            "color": [CLEAR if dot.hollow else colour for dot in strip.dots],
            "line": {"color": [colour if dot.hollow else PAPER for dot in strip.dots], "width": 1},
        },
        hovertext=[_text(dot.text) for dot in strip.dots],
        hoverinfo="text",
        customdata=[dot.url for dot in strip.dots],
        cliponaxis=False,
    )


def _fan_out(values: Sequence[float], dot_width: float) -> list[float]:
    """Vertical offsets, in rows, that keep dots of nearly equal value from hiding each other."""
    columns = [round(value / dot_width) for value in values]
    sizes, placed = Counter(columns), Counter[int]()
    offsets = []
    for column in columns:
        gap = min(0.13, 0.36 / max(1, sizes[column] - 1))
        offsets.append((placed[column] - (sizes[column] - 1) / 2) * gap)
        placed[column] += 1
    return offsets


def _interval_traces(strip: Strip, height: float) -> list[go.Scatter]:
    traces = []
    if strip.interval:
        ends = [strip.interval.low, strip.interval.high]
        line = {"color": SIDE_COLOURS[strip.side], "width": 3}
        traces.append(go.Scatter(x=ends, y=[height] * 2, mode="lines", line=line))
    if strip.centre is not None:
        tick = {"symbol": "line-ns", "size": 10, "line": {"color": TEXT, "width": 2}}
        traces.append(go.Scatter(x=[strip.centre], y=[height], mode="markers", marker=tick))
    return traces


def _present(series: Series) -> tuple[list[int], list[Estimate], list[str]]:
    found = {place: one for place, one in enumerate(series.estimates) if one is not None}
    return list(found), list(found.values()), [series.texts[place] for place in found]


def _error_bars(estimates: Sequence[Estimate], colour: str) -> dict[str, Any]:
    return {
        "array": [one.high - one.value for one in estimates],
        "arrayminus": [one.value - one.low for one in estimates],
        "color": colour,
        "thickness": 1.25,
        "width": 3,
    }


def _value_axis(axis: Axis, values: Sequence[float]) -> dict[str, Any]:
    low, high = axis.limits or (min([0, *values]), max([0, *values]))
    margin = 0.04 * (high - low) or 1
    return {
        "title": {"text": _label(axis.title, 44), "standoff": 6, "font": {"size": 13}},
        "range": [low - margin, high + margin],
        "tickformat": ".0%" if axis.percent else None,
        "dtick": axis.step,
        "tickangle": 0,
        "gridcolor": GRID,
        "zerolinecolor": GRID,
        "automargin": True,
    }


def _row_axis(rows: float) -> dict[str, Any]:
    return {"range": [rows, 0], "visible": False}


def _row_label(markup: str, top: float) -> dict[str, Any]:
    return _note(markup, 0, top) | {"xref": "paper", "xshift": 0, "yanchor": "top"}


def _note(markup: str, x: float, y: float) -> dict[str, Any]:
    place = {"x": x, "y": y, "xanchor": "left", "xshift": 5, "showarrow": False}
    return place | {"text": markup, "bgcolor": PAPER, "font": {"color": TEXT}}


def _figure(
    traces: list[Any],
    labels: list[dict[str, Any]],
    x_axis: dict[str, Any],
    y_axis: dict[str, Any],
    pixels: int,
) -> Figure:
    layout = go.Layout(
        height=pixels + AXIS_PIXELS,
        margin={"l": 4, "r": 8, "t": 4, "b": 24},
        xaxis=x_axis | {"fixedrange": True},
        yaxis=y_axis | {"fixedrange": True},
        annotations=labels,
        font={"color": MUTED, "size": 13},
        hoverlabel={"bgcolor": PAPER, "bordercolor": MUTED, "font": {"color": TEXT}},
        paper_bgcolor=CLEAR,
        plot_bgcolor=CLEAR,
        barmode="overlay",
        showlegend=False,
        dragmode=False,
        hovermode="closest",
    )
    # No go.Figure: it loads and copies a default template that these charts would only undo.
    data = [{"hoverinfo": "skip"} | trace.to_plotly_json() for trace in traces]
    return {"data": data, "layout": layout.to_plotly_json()}


def _text(typed: str) -> str:
    """Plotly reads a subset of HTML in every label."""
    return escape(typed, quote=False)


def _label(typed: str, most: int = LONGEST_LABEL) -> str:
    return _text(typed if len(typed) <= most else typed[: most - 1] + "…")
