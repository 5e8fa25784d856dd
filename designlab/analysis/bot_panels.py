"""What happened when bots played: endings, the referee's measures, and wins by seat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.text import capfirst

from designlab.analysis.bot_readings import (
    BotReading,
    BotRun,
    endings_of,
    part_tables,
    readings_of,
    share_ending,
    wins_reading,
)
from designlab.analysis.panels import Panel, PanelNumbers, PanelRow, folded
from designlab.stats import bots, wording
from designlab.stats.charts import Series, bar_chart, line_chart
from designlab.stats.frames import Axis, Figure
from designlab.stats.methods import Estimate

CHARTED_MEASURES = 6
HEADLINES = 2


class BotFindings(NamedTuple):
    headlines: list[str]
    panels: list[Panel]
    minor_panels: list[Panel]
    every_measure: PanelNumbers
    part_tables: list[PanelNumbers]


def bot_findings(runs: Sequence[BotRun]) -> BotFindings:
    """The largest changes lead; otherwise measures keep the order that their referee gives them."""
    readings = readings_of(runs)
    singles = [reading for reading in readings if not reading.by_seat]
    noughts = [one for one in readings if one.by_seat and one.is_all_nought]
    by_seat = [(one, _by_seat_panel(one)) for one in readings if one.by_seat and one not in noughts]
    charted = sorted(singles, key=lambda one: not one.changed_much)[:CHARTED_MEASURES]
    small = [(one, _single_panel(one)) for one in charted]
    leading = [panel for one, panel in by_seat + small if one.changed_much][:HEADLINES]
    leading = leading or [panel for _, panel in small[:HEADLINES]]
    seated, single = ([panel for _, panel in some] for some in (by_seat, small))
    wins = _wins_panel(runs)
    panels = [*seated, *_endings_panel(runs), *wins, *single]
    in_view, others = folded(panels, lambda panel: panel in (*leading, *wins)).values()
    return BotFindings(
        [f"{panel.topic}: {_lower_first(panel.finding)}" for panel in leading],
        in_view,
        others,
        _measures_table(singles + noughts, runs),
        part_tables(runs),
    )


def _single_panel(reading: BotReading) -> Panel:
    figure = bar_chart([""], _series(reading), Axis("", percent=reading.is_share))
    return _panel(reading, _change(reading), ["Average"], figure)


def _change(reading: BotReading) -> str:
    found = [side[0] for side in reading.estimates if side[0]]
    before, after = reading.show(found[0].value), reading.show(found[-1].value)
    if before == after:
        return f"{after} in {'both' if len(found) > 1 else reading.runs[0].label}."
    if bots.could_be_luck(*found):
        return f"From {before} to {after}, which luck could explain."
    return f"{'Up' if found[1].value > found[0].value else 'Down'} from {before} to {after}."


def _by_seat_panel(reading: BotReading, level: float | None = None, note: str = "") -> Panel:
    shapes = [
        f"{_shape([one for one in side if one], reading.show)} in {run.label}"
        for side, run in zip(reading.estimates, reading.runs, strict=True)
    ]
    seats = [f"Seat {number}" for number in range(1, max(map(len, reading.estimates)) + 1)]
    figure = line_chart(seats, _series(reading), Axis("", percent=reading.is_share), level)
    return _panel(reading, capfirst("; ".join(shapes)) + ".", seats, figure, note)


def _shape(seats: Sequence[Estimate], show: Callable[[float], str]) -> str:
    if way := bots.slope(seats):
        return f"{way} seat by seat from {show(seats[0].value)} to {show(seats[-1].value)}"
    return f"between {show(min(seats).value)} and {show(max(seats).value)}"


def _wins_panel(runs: Sequence[BotRun]) -> list[Panel]:
    if not (reading := wins_reading(runs)):
        return []
    fair = 1 / len(reading.estimates[0])
    notes = [f"The dotted line is a fair {wording.percent(fair)}."]
    notes += [
        f"The shares leave out {wording.counted(unwon, 'game')} of {run.label} that no seat won."
        for run in reading.runs
        if (unwon := run.summary.games - bots.games_won(run.summary.wins_by_seat))
    ]
    return [_by_seat_panel(reading, fair, "\n".join(notes))]


def _endings_panel(runs: Sequence[BotRun]) -> list[Panel]:
    if not (names := endings_of(runs)):
        return []
    shares: list[list[Estimate | None]] = [[share_ending(run, k) for k in names] for run in runs]
    usual = []
    for run in runs:
        key, games = max(run.summary.endings.items(), key=lambda ending: ending[1])
        share = wording.percent(games / run.summary.games)
        usual.append(f"“{names[key]}” ended {share} of {run.label}’s games")
    reading = BotReading("endings", "Endings", False, True, list(runs), shares)
    figure = bar_chart(list(names.values()), _series(reading), Axis("Games", percent=True))
    return [_panel(reading, "; ".join(usual) + ".", list(names.values()), figure)]


def _series(reading: BotReading) -> list[Series]:
    return [
        Series(run.label, run.side, side, [reading.show(one.value) if one else "" for one in side])
        for run, side in zip(reading.runs, reading.estimates, strict=True)
    ]


def _panel(
    reading: BotReading, finding: str, names: Sequence[str], figure: Figure, note: str = ""
) -> Panel:
    rows = [
        PanelRow(name, [reading.cell(*side[index : index + 1]) for side in reading.estimates])
        for index, name in enumerate(names)
    ]
    sizes = [
        f"{run.label}: {wording.counted(run.summary.games, 'bot game')}" for run in reading.runs
    ]
    table = PanelNumbers([reading.topic, *(run.label for run in reading.runs)], rows)
    key = f"bots-{reading.key}"
    return Panel(key, reading.topic, finding, " · ".join(sizes), figure, [table], note.splitlines())


def _measures_table(readings: Sequence[BotReading], runs: Sequence[BotRun]) -> PanelNumbers:
    rows = []
    for reading in readings:
        by_side = {r.side: one[0] for r, one in zip(reading.runs, reading.estimates, strict=True)}
        rows.append(PanelRow(reading.topic, [reading.cell(by_side.get(run.side)) for run in runs]))
    return PanelNumbers(["Measure", *(run.label for run in runs)], rows)


def _lower_first(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
