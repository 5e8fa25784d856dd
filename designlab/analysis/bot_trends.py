"""What bots did across several runs: a game's versions, or the values of a sweep."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.text import capfirst

from designlab.analysis.bot_readings import BotReading, BotRun, outcome_readings, readings_of
from designlab.analysis.panels import Panel, PanelNumbers, PanelRow
from designlab.stats import bots
from designlab.stats.frames import Axis
from designlab.stats.methods import Estimate
from designlab.stats.trend_charts import TrendColumn, trend_chart
from designlab.stats.wording import counted

LEADING = 4
MOVES_TOLD = 2
# A run and the one that it follows.
Step = tuple[BotRun, BotRun]


class Shift(NamedTuple):
    size: float
    label: str
    words: str
    # Its size against the larger of the two values.
    proportion: float


class VersionStep(NamedTuple):
    before: str
    after: str
    moves: list[str]


def story_of(steps: Sequence[Step]) -> list[VersionStep]:
    """Each step that changed something a player would notice, with the first things that moved."""
    return [
        VersionStep(
            before.label, after.label, [f"{one.topic}: {move.words}." for one, move in moves]
        )
        for before, after in steps
        if (moves := _large_moves((before, after)))
    ]


def trend_panels(runs: Sequence[BotRun], steps: Sequence[Step], along: str = "") -> list[Panel]:
    """What the story tells of comes first, then whatever else moved by more than luck."""
    by_rank = zip_longest(*map(_large_moves, steps))
    told = [found[0].key for rank in by_rank for found in rank if found]
    readings = [*readings_of(runs), *outcome_readings(runs)]
    found = [(one, max(_moves(one, steps), default=None)) for one in readings]
    found.sort(key=lambda pair: ([*told, pair[0].key].index(pair[0].key), pair[1] is None))
    return [
        _panel(reading, move, along, is_minor=place >= LEADING)
        for place, (reading, move) in enumerate(found)
    ]


def _large_moves(step: Step) -> list[tuple[BotReading, Shift]]:
    large = sorted((r for r in readings_of(step) if r.changed_much), key=lambda r: not r.by_seat)
    first = [(one, move) for one in large for move in _moves(one, [step])][:MOVES_TOLD]
    return sorted(first, key=lambda found: (not found[0].by_seat, -found[1].proportion))


def _level(reading: BotReading, run: BotRun) -> Estimate | None:
    """By seat, what counts is the gap between the highest and the lowest."""
    seats = reading.known(run)
    if len(seats) > 1:
        return bots.gap(seats)
    return seats[0] if seats else None


def _moves(reading: BotReading, steps: Sequence[Step]) -> list[Shift]:
    moves = []
    for earlier, later in steps:
        before, after = _level(reading, earlier), _level(reading, later)
        if (
            before
            and after
            and before.value != after.value
            and not bots.could_be_luck(before, after, among=len(steps))
        ):
            change = after.value - before.value
            words = f"{'rises' if change > 0 else 'falls'} from {reading.show(before.value)}"
            words = f"{'the gap between seats ' * reading.by_seat}{words}"
            words += f" to {reading.show(after.value)}"
            proportion = abs(change) / max(abs(before.value), abs(after.value))
            moves.append(Shift(abs(change), later.label, words, proportion))
    return moves


def _panel(reading: BotReading, move: Shift | None, along: str, *, is_minor: bool) -> Panel:
    columns = [
        TrendColumn(
            run.label,
            reading.known(run),
            _caption(reading, run),
            side=int(bool(move and move.label == run.label)),
        )
        for run in reading.runs
    ]
    seats = max(map(len, reading.estimates))
    heads = [f"Seat {n}" for n in range(1, seats + 1)] if reading.by_seat else [reading.topic]
    rows = [
        PanelRow(run.label, [reading.cell(one) for one in side])
        for run, side in zip(reading.runs, reading.estimates, strict=True)
    ]
    games = sorted({run.summary.games for run in reading.runs})
    return Panel(
        f"bots-{reading.key}",
        reading.topic,
        _finding(reading, move, along),
        f"{f'{games[0]:,} to ' * (len(games) > 1)}{counted(games[-1], 'bot game')} each",
        trend_chart(columns, Axis("", percent=reading.is_share), along),
        [PanelNumbers([along or "Version", *heads], rows)],
        ["Each line runs from the first seat to the last."] * reading.by_seat,
        is_minor=is_minor,
    )


def _caption(reading: BotReading, run: BotRun) -> str:
    level = _level(reading, run)
    return f"{'gap ' * reading.by_seat}{reading.show(level.value)}" if level else ""


def _finding(reading: BotReading, move: Shift | None, along: str) -> str:
    if move and along:
        return f"{capfirst(move.words)} between {reading.runs[0].label} and {move.label}."
    if move:
        return f"{capfirst(move.words)} in {move.label}."
    values = [one.value for run in reading.runs for one in reading.known(run)]
    low, high = reading.show(min(values)), reading.show(max(values))
    if len(reading.runs) == 1:
        return (
            f"{low if low == high else f'From {low} to {high}'} in {reading.runs[0].label} alone."
        )
    return (
        f"{low} throughout."
        if low == high
        else f"From {low} to {high}. Luck could explain each change."
    )
