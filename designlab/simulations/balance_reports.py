"""Stored balance reports. One serves every version of its game that bots would play alike."""

import hashlib
from contextlib import suppress
from functools import lru_cache

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.simulations.balance_runs import (
    IS_REPORT,
    add_run,
    carry_on,
    fingerprint_of,
    runs_of,
)
from designlab.simulations.finding import usual_players
from designlab.simulations.models import BalanceRun
from designlab.simulations.starting import plugin_for_bots
from designlab.simulations.studies.balance import Study
from games.balance.evidence import Evidence, Example
from games.engine import Replay


def reports_of(version: Version) -> QuerySet[BalanceRun]:
    """Of its content as that is now, at any player count."""
    alike = runs_of(version.game_id).filter(IS_REPORT, fingerprint=fingerprint_of(version.content))
    return alike.defer("snapshot")


def past_reports_of(version: Version) -> QuerySet[BalanceRun]:
    """Those that were made for it, whatever it held then."""
    return runs_of(version.game_id).filter(IS_REPORT, version=version).defer("snapshot")


@transaction.atomic
def start_report(version: Version, players: int) -> BalanceRun:
    """Or carry on with the one that there is."""
    report = _report_for(version, players)
    carry_on(report)
    return report


@transaction.atomic
def prepare_sample_reports() -> None:
    """Visitors can start nothing, so these wait, unplayed, for someone to look."""
    for sample in Game.objects.filter(is_sample=True):
        for version in versions_of(sample):
            with suppress(Refusal):
                _report_for(version, usual_players(plugin_for_bots(version)))


def _report_for(version: Version, players: int) -> BalanceRun:
    plugin_for_bots(version)
    lock_history(version.game)
    if report := reports_of(version).filter(players=players).first():
        return report
    Study(version.content, players)
    return add_run(version, kind=IS_REPORT, most=limits.BALANCE_REPORTS, players=players)


def evidence_in(report: BalanceRun) -> Evidence:
    return msgspec.json.decode(report.evidence, type=Evidence)


def name_of(example: Example) -> str:
    return hashlib.sha256(msgspec.json.encode(example)).hexdigest()[:12]


def example_named(evidence: Evidence, name: str) -> Example | None:
    examples = (one for tally in evidence.tallies.values() for one in tally.examples.values())
    return next((one for one in examples if name_of(one) == name), None)


def replay_of(report: BalanceRun, example: Example) -> tuple[Replay, int]:
    """With how many seats it has."""
    return _replay(report.snapshot, report.players, example)


# Each step is a request of its own.
@lru_cache(maxsize=4)
def _replay(snapshot: str, players: int, example: Example) -> tuple[Replay, int]:
    study = Study(msgspec.json.decode(snapshot, type=Content), players)
    header, entries = study.replay(example)
    return Replay(header, entries, study.plugin), len(header["roles"])
