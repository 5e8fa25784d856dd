"""One measure across several runs of bots, as estimates with intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from designlab.analysis.measures import plain_name
from designlab.analysis.panels import PanelNumbers, PanelRow
from designlab.stats import bots, wording
from designlab.stats.methods import Estimate, wilson
from games.engine import Plugin, Spread, Summary


class BotRun(NamedTuple):
    label: str
    side: int
    plugin: Plugin
    summary: Summary


@dataclass(frozen=True)
class BotReading:
    """One measure in each run that reported it: a single estimate, or one for each seat."""

    key: str
    topic: str
    by_seat: bool
    is_share: bool
    runs: list[BotRun]
    estimates: list[list[Estimate | None]]
    # Only ever of exactly two runs.
    changed_much: bool = False

    @property
    def show(self) -> Callable[[float], str]:
        if self.is_share:
            return wording.percent
        is_small = all(abs(one.value) < 1 for side in self.estimates for one in side if one)
        return lambda value: wording.number(value, 2 if is_small else 1)

    @property
    def is_all_nought(self) -> bool:
        return not any(one.value for side in self.estimates for one in side if one)

    def known(self, run: BotRun) -> list[Estimate]:
        sides = zip(self.runs, self.estimates, strict=True)
        return [one for other, side in sides if other is run for one in side if one]

    def cell(self, estimate: Estimate | None = None) -> str:
        if estimate is None:
            return "not reported"
        value, low, high = map(self.show, estimate)
        return value if low == high else f"{value} ({low} to {high})"


def readings_of(runs: Sequence[BotRun]) -> list[BotReading]:
    """In their referee's order. Parts, such as each card's, are not among them."""
    named = dict.fromkeys(k for run in runs for k in (*run.plugin.measures, *run.summary.spreads))
    return [found for key in named if ":" not in key and (found := _reading(key, runs))]


def part_tables(runs: Sequence[BotRun]) -> list[PanelNumbers]:
    """One for each measure that is taken in parts, with a row for each card or other part."""
    tables: dict[str, list[PanelRow]] = {}
    for key in sorted({key for run in runs for key in run.summary.spreads if ":" in key}):
        whole, _, part = key.partition(":")
        if reading := _reading(key, runs):
            cells = [", ".join(map(reading.cell, reading.known(run))) for run in runs]
            topic = runs[-1].plugin.measures.get(whole) or plain_name(whole)
            tables.setdefault(topic, []).append(
                PanelRow(part, [c or reading.cell() for c in cells])
            )
    return [
        PanelNumbers([topic, *(run.label for run in runs)], rows) for topic, rows in tables.items()
    ]


def wins_reading(all_runs: Sequence[BotRun]) -> BotReading | None:
    runs = [run for run in all_runs if any(run.summary.wins_by_seat)]
    wins = [run.summary.wins_by_seat for run in runs]
    if not runs or len(wins[0]) < 2:
        return None
    shares: list[list[Estimate | None]] = [[*bots.win_shares(seats)] for seats in wins]
    return BotReading("wins", "Share of wins, by seat", True, True, runs, shares)


def endings_of(runs: Sequence[BotRun]) -> dict[str, str]:
    """Their labels, commonest first. Empty if every game ended the same way."""
    keys = {key for run in runs for key in run.summary.endings}
    order = sorted(keys, key=lambda k: (-sum(run.summary.endings.get(k, 0) for run in runs), k))
    names = {key: runs[-1].plugin.endings.get(key) or plain_name(key) for key in order}
    return names if len(names) > 1 else {}


def share_ending(run: BotRun, key: str) -> Estimate:
    return wilson(run.summary.endings.get(key, 0), run.summary.games)


def outcome_readings(runs: Sequence[BotRun]) -> list[BotReading]:
    """Wins by seat, then each ending as a measure of its own."""
    endings = [
        BotReading(
            f"ending-{key}",
            f"Ended by “{name}”",
            False,
            True,
            list(runs),
            [[share_ending(run, key)] for run in runs],
        )
        for key, name in endings_of(runs).items()
    ]
    return [*filter(None, [wins_reading(runs)]), *endings]


def _reading(key: str, all_runs: Sequence[BotRun]) -> BotReading | None:
    runs = [run for run in all_runs if key in run.summary.spreads]
    reported = [run.summary.spreads[key] for run in runs]
    spreads = [one if isinstance(one, list) else [one] for one in reported]
    known = [[spread for spread in side if spread] for side in spreads]
    if not runs or not all(known):
        return None
    is_share = bots.is_share([spread for side in known for spread in side])
    estimates = [
        [bots.estimate(one, run.summary.games, is_share) if one else None for one in side]
        for run, side in zip(runs, spreads, strict=True)
    ]
    by_seat = any(isinstance(one, list) for one in reported)
    topic = runs[-1].plugin.measures.get(key) or plain_name(key)
    return BotReading(key, topic, by_seat, is_share, runs, estimates, _changed_much(known, by_seat))


def _changed_much(sides: list[list[Spread]], by_seat: bool) -> bool:
    """By seat, what counts is the gap between the seats and not their level."""
    if len(sides) != 2:
        return False
    means = [[spread.mean for spread in side] for side in sides]
    before, after = (max(side) - min(side) if by_seat else side[0] for side in means)
    return bots.is_large(after - before, sides[0][0], sides[1][0])
