"""A measure along a row of versions, or of a sweep's values."""

from collections.abc import Sequence
from typing import NamedTuple

from designlab.stats.charts import Dot, dot_trace, error_bars, fan_out
from designlab.stats.frames import (
    MUTED,
    SIDE_COLOURS,
    TEXT,
    Axis,
    Figure,
    Trace,
    figure,
    note,
    plain,
    scatter,
    short,
    value_axis,
)
from designlab.stats.methods import Estimate

# More than these would collide on a phone.
MOST_TICKS, MOST_CAPTIONS, MOST_BOLD_COLUMNS = 7, 6, 10
FAINT = {"size": 6, "opacity": 0.45}


class TrendColumn(NamedTuple):
    label: str
    # One estimate, one for each seat, or none.
    estimates: Sequence[Estimate] = ()
    caption: str = ""
    dots: Sequence[Dot] = ()
    # 1 picks it out.
    side: int = 0


def trend_chart(columns: Sequence[TrendColumn], axis: Axis, along: str = "") -> Figure:
    values = [dot.value for column in columns for dot in column.dots]
    # An interval from three playtests can dwarf the dots.
    reach = 2 * max(map(abs, values)) if values else float("inf")
    values += [
        end for one in columns for seat in one.estimates for end in seat if abs(end) <= reach
    ]
    y_axis = value_axis(axis, values)
    low, high = y_axis["range"]
    single = {n: one.estimates[0].value for n, one in enumerate(columns) if len(one.estimates) == 1}
    thread = {"color": MUTED, "width": 1, "dash": "dot"}
    traces = [scatter(x=list(single), y=list(single.values()), mode="lines", line=thread)]
    labels = []
    for place, column in enumerate(columns):
        if column.dots:
            nudges = fan_out([dot.value for dot in column.dots], (high - low) / 16)
            across = [place - 0.2 + 0.6 * nudge for nudge in nudges]
            heights = [dot.value for dot in column.dots]
            traces.append(dot_trace(column.dots, column.side, across, heights))
            if len(columns) > MOST_BOLD_COLUMNS:
                traces[-1]["marker"] |= FAINT
        if column.caption and len(columns) <= MOST_CAPTIONS:
            above = {"yref": "paper", "xanchor": "center", "xshift": 0, "yanchor": "bottom"}
            labels.append(note(plain(column.caption), place, 1) | above)
    # Last, so that no dot covers an average.
    traces += [_estimates(one, place) for place, one in enumerate(columns) if one.estimates]
    every = -(-len(columns) // MOST_TICKS)
    ticks = list(range(len(columns)))[::-every]
    x_axis = {
        "title": {"text": short(along, 44), "standoff": 6, "font": {"size": 13}},
        "range": [-0.55, len(columns) - 0.45],
        "tickvals": ticks,
        "ticktext": [short(columns[place].label) for place in ticks],
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }
    chart = figure(traces, labels, x_axis, y_axis, 230)
    chart["layout"]["margin"]["t"] = 24
    return chart


def _estimates(column: TrendColumn, place: int) -> Trace:
    """Seats stand side by side within their column, seat 1 first."""
    found = column.estimates
    colour = TEXT if column.dots else SIDE_COLOURS[column.side]
    return scatter(
        x=[place + 0.8 * ((seat + 0.5) / len(found) - 0.5) for seat in range(len(found))],
        y=[estimate.value for estimate in found],
        mode="lines+markers",
        line={"color": colour, "width": 2},
        marker={
            "color": colour,
            "size": 7 if column.dots or len(found) > 1 else 9,
            "symbol": "diamond",
        },
        error_y=error_bars(found, colour),
        cliponaxis=False,
    )
