"""Every version in a row: people's plays, bots' games, and what is still untested."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import prefetch_related_objects

from designlab.analysis.bot_readings import BotRun
from designlab.analysis.bot_trends import Step, VersionStep, story_of, trend_panels
from designlab.analysis.bots import player_in, players_shown
from designlab.analysis.measures import Measure, measures_in
from designlab.analysis.panels import Panel, PanelNumbers, PanelRow
from designlab.analysis.people import caption, dots_of, plays_table, playtests_shown, unlinked_note
from designlab.analysis.plays import Side, SidePlays
from designlab.designs.models import Version
from designlab.designs.versions.history import families_of, lineage, main_line_of
from designlab.simulations.finding import bot_plugin, simulations_of
from designlab.simulations.models import Simulation
from designlab.stats.comparisons import Summary, summarise
from designlab.stats.methods import Estimate
from designlab.stats.samples import Sample
from designlab.stats.trend_charts import TrendColumn, trend_chart
from designlab.stats.wording import counted

# Each costs reading and hashing all of its cards.
MOST_BOT_VERSIONS = 12
# A sheet seats almost any number, which would make a grid of nothing but gaps.
WIDEST_RANGE = 8


def trend_sides(versions: Sequence[Version], end: Version | None = None) -> list[Side]:
    """A side for each version on the way to `end`, or on the main line, with its rewordings."""
    families = families_of(one for one in versions if not one.is_draft)
    line = lineage(end)[::-1] if end else main_line_of(versions)
    return [Side(str(one), families[one.pk]) for one in line if families[one.pk][0] == one]


def branch_ends(versions: Sequence[Version]) -> list[Version]:
    """The last version of each line that has something which the main line lacks."""
    on_main = {version for side in trend_sides(versions) for version in side.versions}
    parents = {version.parent_id for version in versions}
    return [one for one in versions if one.pk not in parents and one not in on_main]


def people_trend(sides: Sequence[SidePlays], labels: dict[str, str]) -> list[Panel]:
    panels = (_panel(measure, samples) for measure, samples in measures_in(sides, labels))
    return [panel for panel in panels if panel]


def _panel(measure: Measure, samples: Sequence[Sample]) -> Panel | None:
    kind = measure.kind
    summaries, players = summarise(kind, samples)
    shown = [one for one in summaries if one.plays]
    if not shown:
        return None
    centres = {one.label: kind.show(one.centre) for one in shown if one.centre is not None}
    columns = [
        TrendColumn(one.label, _estimate(one), centres.get(one.label, ""), dots_of(kind, one))
        for one in summaries
    ]
    ends = dict.fromkeys([*centres][:1] + [*centres][-1:])
    finding = "; ".join(f"{centres[label]} in {label}" for label in ends)
    rows = [PanelRow(one.label, [str(one.sittings), caption(kind, one)]) for one in shown]
    notes = [f"Averages are of games with {counted(players, 'player')}."] if players else []
    if any(len(one.used) < len(one.plays) for one in shown):
        notes.append("Hollow dots are not counted.")
    if unlinked := unlinked_note(shown):
        notes.append(unlinked)
    if kind.exact and any(len(one.used) > one.sittings for one in shown):
        notes.append("Averages take each sitting's first play.")
    return Panel(
        measure.key,
        measure.topic,
        f"{'Median' if kind.ratio else 'Average'} {finding}."
        if ends
        else "No playtest counts yet.",
        _size(shown),
        trend_chart(columns, measure.axis),
        [PanelNumbers(["Version", "Sittings", measure.topic], rows), plays_table(measure, shown)],
        notes,
        is_minor=measure.is_minor,
    )


def _size(shown: Sequence[Summary]) -> str:
    versions = counted(len(shown), "version")
    if playtests := sum(map(playtests_shown, shown)):
        return f"{counted(playtests, 'playtest')} of {versions}"
    return f"Answers about {versions}, with no playtest"


def _estimate(side: Summary) -> list[Estimate]:
    if side.centre is None:
        return []
    _, low, high = side.interval or (0, side.centre, side.centre)
    return [Estimate(side.centre, min(low, side.centre), max(high, side.centre))]


@dataclass(frozen=True)
class BotTrend:
    players: int
    possible_players: range
    player: str
    # Everything stored for each version that bots can play.
    stored: dict[Version, list[Simulation]]
    # By label, at this player count.
    simulations: list[tuple[str, Simulation | None]]
    runs: list[BotRun]
    steps: list[Step]

    @property
    def is_running(self) -> bool:
        return any(one and one.is_running for _, one in self.simulations)

    @property
    def simulated_players(self) -> list[int]:
        return sorted({one.players for some in self.stored.values() for one in some})

    def story(self) -> list[VersionStep]:
        return story_of(self.steps)

    def panels(self) -> list[Panel]:
        return trend_panels(self.runs, self.steps) if self.runs and not self.is_running else []


def bot_trend(sides: Sequence[Side], asked_players: str) -> BotTrend | None:
    latest = [side.versions[0] for side in sides[-MOST_BOT_VERSIONS:]]
    prefetch_related_objects(latest, "stored_content")
    plugins = {version: plugin for version in latest if (plugin := bot_plugin(version.content))}
    if not plugins:
        return None
    stored = {version: simulations_of(version) for version in plugins}
    newest = [*plugins.values()][-1]
    players = players_shown(asked_players, [s.players for v in stored for s in stored[v]], newest)
    chosen = {v: next((s for s in stored[v] if s.players == players), None) for v in stored}
    runs = {
        v: BotRun(str(v), 0, plugins[v], s.summary) for v, s in chosen.items() if s and s.result
    }
    steps = []
    for version, run in runs.items():
        with suppress(StopIteration):
            steps.append((next(runs[v] for v in lineage(version.parent) if v in runs), run))
    simulations = [(str(version), simulation) for version, simulation in chosen.items()]
    player = player_in(plugins.values())
    return BotTrend(players, newest.players, player, stored, simulations, [*runs.values()], steps)


class GridRow(NamedTuple):
    version: Version
    # For each player count: its playtests, and whether bots have played it.
    cells: list[tuple[int, bool]]


class Grid(NamedTuple):
    # 0 stands for playtests whose players were not noted.
    counts: list[int]
    rows: list[GridRow]


def grid_of(sides: Sequence[Side], found: Sequence[SidePlays], bots: BotTrend | None) -> Grid:
    played = [Counter(len(one.seated) for one in side.playtests) for side in found]
    seen = {players for counter in played for players in counter}
    known = seen - {0} | set(bots.simulated_players if bots else ())
    if bots and len(bots.possible_players) <= WIDEST_RANGE:
        known |= set(bots.possible_players)
    if known and max(known) - min(known) < WIDEST_RANGE:
        known = set(range(min(known), max(known) + 1))
    counts = [*sorted(known), *(seen & {0})]
    rows = []
    for side, counter in zip(sides, played, strict=True):
        stored = bots.stored.get(side.versions[0], []) if bots else []
        simulated = {one.players for one in stored if one.result}
        rows.append(GridRow(side.versions[0], [(counter[n], n in simulated) for n in counts]))
    return Grid(counts, rows[::-1])
