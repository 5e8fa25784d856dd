"""Reports that are bounded by games and never by time, so that a seed repeats."""

from functools import cache

from designlab.analysis.balance.report import findings_of
from designlab.simulations.studies.balance import Study
from games.balance.evidence import Evidence
from tests.simulations.studies import planted


def named(evidence):
    return {(finding.kind, finding.subject) for finding in findings_of(evidence)}


def played(content, games, until=None, players=None):
    def is_enough(known):
        return known.games >= games or (until is not None and until in named(known))

    return Study(content, players).bench("test").play_until(Evidence(), is_enough)


@cache
def evidence_of(name, games=3_000, until=None):
    return played(getattr(planted, name), games, until)
