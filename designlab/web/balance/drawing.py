"""A report's charts and figures, ready for a template.

The charts are tables with bars in them, so that they need no script, and can be brought up to date
without being drawn afresh.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from designlab.analysis.balance.findings import Chart, Finding, Length
from designlab.simulations.balance_reports import name_of
from designlab.stats import wording
from designlab.stats.methods import Estimate

TOPICS = {
    "stall": "Games that stick",
    "seat": "Seats",
    "strong_card": "A strong card",
    "dominant_option": "A dominant option",
    "runaway": "Runaway leader",
    "luck": "Luck",
    "dead_card": "A dead card",
    "dead_option": "A dead option",
}


class DrawnBar(NamedTuple):
    label: str
    value: str
    interval: str
    games: int
    is_marked: bool
    # In hundredths of the chart's width.
    at: Estimate


class DrawnChart(NamedTuple):
    title: str
    bars: list[DrawnBar]
    reference_at: float | None
    # What the bars' width and the line across them stand for.
    key: str


class DrawnFinding(NamedTuple):
    finding: Finding
    topic: str
    chart: DrawnChart
    example: str

    @property
    def is_dead(self) -> bool:
        return self.finding.kind in ("dead_card", "dead_option")


class DrawnLength(NamedTuple):
    length: Length
    mean: str
    win_rate: str
    # Each one's label and share.
    endings: list[tuple[str, str]]


def drawn_chart(chart: Chart, *, marks: bool = True) -> DrawnChart:
    show: Callable[[float], str] = wording.short_number if chart.unit else wording.percent
    highest = max([chart.reference or 0, *(bar.estimate.high for bar in chart.bars)])
    most = _round_above(highest) if chart.unit else 1

    def at(value: float) -> float:
        return round(100 * min(max(value / most, 0), 1), 1)

    bars = [
        DrawnBar(
            bar.label,
            show(bar.estimate.value),
            _interval(bar.estimate, show),
            bar.games,
            marks and bar.is_marked,
            Estimate(*map(at, bar.estimate)),
        )
        for bar in chart.bars
    ]
    key = f"Bars run from 0 to {show(most)} {chart.unit}".strip() + "."
    if chart.reference is None:
        return DrawnChart(chart.title, bars, None, key)
    key += f" The dotted line is {chart.reference_label.lower()}, {show(chart.reference)}."
    return DrawnChart(chart.title, bars, at(chart.reference), key)


def drawn_finding(finding: Finding) -> DrawnFinding:
    example = name_of(finding.example) if finding.example else ""
    return DrawnFinding(finding, TOPICS[finding.kind], drawn_chart(finding.chart), example)


def drawn_length(length: Length) -> DrawnLength:
    games = sum(length.endings.values())
    return DrawnLength(
        length,
        _with_interval(length.mean, wording.short_number),
        _with_interval(length.win_rate, wording.percent),
        [(label, wording.percent(count / games)) for label, count in length.endings.items()],
    )


def _interval(estimate: Estimate, show: Callable[[float], str]) -> str:
    low, high = show(estimate.low), show(estimate.high)
    return "" if low == high else f"{low} to {high}"


def _with_interval(estimate: Estimate | None, show: Callable[[float], str]) -> str:
    if not estimate:
        return ""
    interval = _interval(estimate, show)
    return f"{show(estimate.value)} ({interval})" if interval else show(estimate.value)


def _round_above(value: float) -> float:
    """1, 2 or 5 with noughts, so that the scale seldom changes while games come in."""
    power = 10.0 ** math.floor(math.log10(max(value, 1)))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power >= value)
