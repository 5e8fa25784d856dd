"""A chart of values over the steps of one game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from designlab.stats.frames import (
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


@dataclass(frozen=True)
class Pin:
    """Something that happened at one step of a game."""

    step: int
    text: str
    url: str
    is_change: bool


def step_chart(
    labels: Sequence[str],
    values: Mapping[int, Sequence[float | None]],
    urls: Sequence[str],
    pins: Sequence[Pin],
) -> Figure:
    """A line for each label, through the steps at which any value changed, with pins above."""
    steps, last = list(values), max(1, *values)
    known = [value for row in values.values() for value in row if value is not None]
    y_axis = value_axis(Axis(""), known)
    floor, top = y_axis["range"]
    line_height = (top - floor) / max(14, len(labels) + 1)
    traces, ends = [], []
    for index, label in enumerate(labels):
        heights, colour = [row[index] for row in values.values()], f"var(--chart-line{index % 6})"
        line = {"color": colour, "shape": "hv", "dash": "solid" if index < 6 else "dot"}
        traces.append(
            scatter(
                x=steps,
                y=heights,
                mode="lines+markers",
                line=line,
                marker={"color": colour, "size": 6 if len(steps) < 40 else 2},
                hovertext=[f"{short(label)}: {height or 0:.10g}" for height in heights],
                hoverinfo="text",
                customdata=urls,
            )
        )
        if (end := heights[-1]) is not None:
            ends.append((end, f"<b>{short(label, 8)}</b> {end:.10g}", colour))
    notes = []
    for end, markup, colour in sorted(ends):
        floor = max(end, floor + line_height)
        notes.append(note(markup, last, floor) | {"font": {"color": colour}})
    top = max(top, floor + line_height / 2)
    for is_change in sorted({pin.is_change for pin in pins}):
        top += 1.2 * line_height
        traces += _pin_traces([pin for pin in pins if pin.is_change == is_change], y_axis, top)
    y_axis["range"][1] = top + line_height
    x_axis = value_axis(Axis("Step", (0, last), step=1 if last < 8 else None), ())
    chart = figure(traces, notes, x_axis | {"showgrid": False}, y_axis, 300)
    chart["layout"]["margin"]["r"] = 96
    return chart


def _pin_traces(pins: Sequence[Pin], y_axis: dict[str, Any], height: float) -> list[Trace]:
    is_change = pins[0].is_change
    colour = "var(--chart-patch)" if is_change else "var(--chart-moment)"
    at = {pin.step: pin.url for pin in pins}
    heads = scatter(
        x=list(at),
        y=[height] * len(at),
        mode="markers",
        marker={"color": colour, "size": 11, "symbol": "diamond" if is_change else "circle"},
        hovertext=["<br>".join(plain(pin.text) for pin in pins if pin.step == step) for step in at],
        hoverinfo="text",
        customdata=list(at.values()),
    )
    stems = scatter(
        x=[x for step in at for x in (step, step, None)],
        y=[y_axis["range"][0], height, None] * len(at),
        mode="lines",
        line={"color": colour, "width": 1, "dash": "dot"},
    )
    return [stems, heads] if is_change else [heads]
