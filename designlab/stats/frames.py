"""What every chart shares: colours, axes, labels and layout.

Colours are CSS variables that static/js/charts.js resolves, so charts follow light and dark. Titles
are left to the page, where they can wrap, and labels sit above their rows to spare a phone's width.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

# Plain JSON. Plotly's Python classes took most of a page's time, so only the tests check with them.
Figure = dict[str, Any]
Trace = dict[str, Any]

SIDE_COLOURS = ("var(--chart-a)", "var(--chart-b)")
SIDE_SYMBOLS = ("circle", "diamond")
TEXT, MUTED, GRID = "var(--chart-text)", "var(--chart-muted)", "var(--chart-grid)"
PAPER, CLEAR = "var(--chart-paper)", "rgba(0,0,0,0)"
LONGEST_LABEL = 12


@dataclass(frozen=True)
class Axis:
    title: str
    # None lets the data decide; the axis still takes in zero.
    limits: tuple[float, float] | None = None
    percent: bool = False
    step: float | None = None


def value_axis(axis: Axis, values: Sequence[float]) -> dict[str, Any]:
    low, high = axis.limits or (min([0, *values]), max([0, *values]))
    margin = 0.04 * (high - low) or 1
    return {
        "title": {"text": short(axis.title, 44), "standoff": 6, "font": {"size": 13}},
        "range": [low - margin, high + margin],
        "tickformat": ".0%" if axis.percent else None,
        "dtick": axis.step,
        "tickangle": 0,
        "gridcolor": GRID,
        "zerolinecolor": GRID,
        "automargin": True,
    }


def row_axis(rows: float) -> dict[str, Any]:
    return {"range": [rows, 0], "visible": False}


def row_label(markup: str, top: float) -> dict[str, Any]:
    return note(markup, 0, top) | {"xref": "paper", "xshift": 0, "yanchor": "top"}


def note(markup: str, x: float, y: float) -> dict[str, Any]:
    place = {"x": x, "y": y, "xanchor": "left", "xshift": 5, "showarrow": False}
    return place | {"text": markup, "bgcolor": PAPER, "font": {"color": TEXT}}


def figure(
    traces: list[Trace],
    labels: list[dict[str, Any]],
    x_axis: dict[str, Any],
    y_axis: dict[str, Any],
    pixels: int,
) -> Figure:
    below = 46 if x_axis.get("title", {}).get("text") else 26
    layout = {
        "height": pixels + below,
        "margin": {"l": 4, "r": 14, "t": 4, "b": below},
        "xaxis": _fixed(x_axis),
        "yaxis": _fixed(y_axis),
        "annotations": labels,
        "font": {"color": MUTED, "size": 13},
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": MUTED, "font": {"color": TEXT}},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "barmode": "overlay",
        "showlegend": False,
        "dragmode": False,
        "hovermode": "closest",
    }
    return {"data": traces, "layout": layout}


def _fixed(axis: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in axis.items() if value is not None} | {"fixedrange": True}


def scatter(**properties: Any) -> Trace:
    return {"type": "scatter", "hoverinfo": "skip", **properties}


def bar(**properties: Any) -> Trace:
    return {"type": "bar", "hoverinfo": "skip", **properties}


def plain(typed: str) -> str:
    """Plotly reads a subset of HTML in every label."""
    return escape(typed, quote=False)


def short(typed: str, most: int = LONGEST_LABEL) -> str:
    return plain(typed if len(typed) <= most else typed[: most - 1] + "…")
