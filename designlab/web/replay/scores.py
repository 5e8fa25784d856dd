"""A counter over the steps of one game, as a chart with its table."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import Any

from django.urls import reverse

from designlab.analysis.panels import PanelRow
from designlab.stats.steps import Pin, step_chart
from designlab.tables.replay import Counter, Mark, TableRecord
from designlab.web.templatetags.site import counted, number

Values = Sequence[float | None]
LONGEST_TIP = 70
MOST_POINTS = 500


def scores_panel(
    record: TableRecord, counter: Counter, marks: Sequence[Mark]
) -> dict[str, Any] | None:
    """In the shape that `compare/_panel.html` draws. None if the counter never held a value."""
    history, holders = record.history(counter), record.holders(counter)
    changes = {
        place: values
        for place, values in enumerate(history)
        if place in (0, len(history) - 1) or values != history[place - 1]
    }
    if all(value is None for values in changes.values() for value in values):
        return None
    playtest = record.table.playtest

    def address(place: int) -> str:
        return reverse("replay_step", args=[playtest.game.slug, playtest.pk, record.steps[place]])

    pins = [Pin(mark.place, _tip(mark), address(mark.place), not mark.is_moment) for mark in marks]
    drawn = _thinned(changes)
    figure = step_chart(holders, drawn, [address(place) for place in drawn], pins)
    rows = [
        PanelRow(str(place), [number(v) or "–" for v in values], address(place))
        for place, values in drawn.items()
    ]
    return {
        "key": "scores",
        "topic": f"{counter.label} over time",
        "finding": _finding(holders, list(changes.values())),
        "sample_size": f"One playtest of {counted(len(history) - 1, 'step')}",
        "figure": figure,
        "figure_json": json.dumps(figure),
        "height": figure["layout"]["height"],
        "notes": ["◆ marks a patch or override, and ● a moment."] * bool(marks)
        + [f"It shows {len(drawn)} of {len(changes):,} changes. The CSV file has every score."]
        * (len(drawn) < len(changes))
        + ["Tap a point to see that step."],
        "tables": [{"columns": ["Step", *holders], "rows": rows}],
    }


def _thinned(changes: Mapping[int, Values]) -> dict[int, Values]:
    """Evenly spaced, with the first and the last."""
    places = list(changes)
    kept = [*places[:: ceil(len(places) / MOST_POINTS)], places[-1]]
    return {place: changes[place] for place in kept}


def _tip(mark: Mark) -> str:
    tip = " ".join(f"{mark.label} · {mark.text}".split()) if mark.text else mark.label
    return tip if len(tip) <= LONGEST_TIP else tip[: LONGEST_TIP - 1] + "…"


def _finding(holders: Sequence[str], history: Sequence[Values]) -> str:
    """It says "highest", since in some games that is not the lead."""
    if len(holders) == 1:
        return f"It ended at {number(history[-1][0]) or 'blank'}"
    tops = [top for values in history if (top := _sole_highest(values)) is not None]
    runs = [top for top, _ in groupby(tops)]
    if not runs:
        return "Everyone stayed level"
    if len(runs) == 1:
        return f"Nobody was ever above {holders[runs[0]]}"
    times = {2: "once", 3: "twice"}.get(len(runs), f"{len(runs) - 1} times")
    return f"The highest total changed hands {times}"


def _sole_highest(values: Values) -> int | None:
    known = [value for value in values if value is not None]
    return values.index(max(known)) if known and known.count(max(known)) == 1 else None
