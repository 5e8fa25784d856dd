"""The balance reports of Compare's two sides, and which findings differ."""

from dataclasses import dataclass
from typing import NamedTuple

from designlab.analysis.balance.changes import Changes, changes_between
from designlab.analysis.pairs import Pair
from designlab.designs.models import Version
from designlab.simulations.balance_reports import evidence_in, reports_of
from designlab.simulations.balance_runs import look_at
from designlab.simulations.finding import USUAL_PLAYERS, bot_plugin
from designlab.simulations.models import BalanceRun


class ReportedSide(NamedTuple):
    version: Version
    report: BalanceRun | None
    games: int


@dataclass(frozen=True)
class BalancePair:
    players: int
    sides: list[ReportedSide]
    changes: Changes | None

    @property
    def missing(self) -> list[Version]:
        return [side.version for side in self.sides if not side.report]

    @property
    def reports(self) -> list[BalanceRun]:
        return [side.report for side in self.sides if side.report]

    @property
    def is_alike(self) -> bool:
        return len(self.reports) == 2 and self.reports[0] == self.reports[1]

    @property
    def is_playing(self) -> bool:
        return bool(self.changes) and any(report.is_playing for report in self.reports)

    @property
    def can_go_on(self) -> bool:
        return not self.is_alike and any(one.state != one.State.DONE for one in self.reports)


def balance_pair(pair: Pair, asked_players: str) -> BalancePair | None:
    """None unless these are two versions that bots can play with the same number of players."""
    versions = (pair.a, pair.b)
    a, b = (bot_plugin(version.content) for version in versions)
    if pair.option or not (a and b) or not (counts := [n for n in a.players if n in b.players]):
        return None
    stored = [{report.players: report for report in reports_of(version)} for version in versions]
    players = max(
        counts,
        key=lambda n: (
            str(n) == asked_players,
            sum(n in reports for reports in stored),
            -abs(n - USUAL_PLAYERS),
        ),
    )
    before, after = reports = [each.get(players) for each in stored]
    evidence = {report: evidence_in(report) for report in reports if report}
    sides = [
        ReportedSide(version, report, evidence[report].games if report else 0)
        for version, report in zip(versions, reports, strict=True)
    ]
    if before and after and before != after:
        return BalancePair(players, sides, changes_between(evidence[before], evidence[after]))
    return BalancePair(players, sides, None)


def watched_pair(pair: Pair, asked_players: str) -> BalancePair | None:
    """For a page that shows it, which keeps the bots playing."""
    found = balance_pair(pair, asked_players)
    for report in found.reports if found and found.is_playing else ():
        look_at(report)
    return found
