"""Which findings a change removed or brought. A report that is silent may only be too short."""

from msgspec import Struct

from designlab.analysis.balance.findings import Finding
from designlab.analysis.balance.report import findings_of
from designlab.stats.anytime import anytime_interval
from designlab.stats.balance import readings
from designlab.stats.balance.experiments import Experiments
from designlab.stats.wording import counted, listed
from games.balance import topics
from games.balance.arena import Sticking
from games.balance.evidence import CARD, OPTION, Evidence, Outline, Trial


class Changes(Struct, frozen=True):
    # Those of the earlier report, which the later one rules out.
    removed: list[Finding]
    # Those of the later report: which the earlier one rules out, and which it has too.
    brought: list[Finding]
    kept: list[Finding]
    # In one report, while the other neither has it nor rules it out.
    maybe_removed: list[Finding]
    maybe_brought: list[Finding]
    text: str


def changes_between(before: Evidence, after: Evidence) -> Changes:
    old, new = findings_of(before), findings_of(after)
    gone = [each for each in old if _identity(each) not in map(_identity, new)]
    fresh = [each for each in new if _identity(each) not in map(_identity, old)]
    is_alike = before.outline and after.outline and before.outline.players == after.outline.players
    removed = [each for each in gone if is_alike and _rules_out(after, each)]
    brought = [each for each in fresh if is_alike and _rules_out(before, each)]
    kept = [each for each in new if each not in fresh]
    counts = {"removed": removed, "brought": brought, "left": kept}
    done = [f"{verb} {counted(len(found), 'finding')}" for verb, found in counts.items() if found]
    sentences = [f"This change {listed(done)}."] if done else []
    if unsure := len(gone) + len(fresh) - len(removed) - len(brought):
        sentences.append(
            f"More games are needed to tell what it did to {counted(unsure, 'finding')}."
        )
    return Changes(
        removed,
        brought,
        kept,
        [each for each in gone if each not in removed],
        [each for each in fresh if each not in brought],
        " ".join(sentences) or "Neither report has a finding so far.",
    )


def _identity(finding: Finding) -> tuple[str, ...]:
    """An edit moves lines, so a stall is known by what goes wrong."""
    if finding.kind == "stall":
        return finding.kind, finding.cell, finding.fault
    if finding.kind == "seat":
        return (
            finding.kind,
            finding.subject,
            str(finding.estimate.value > (finding.chart.reference or 0)),
        )
    return finding.kind, finding.subject


def _rules_out(evidence: Evidence, finding: Finding) -> bool:
    outline = evidence.outline
    assert outline
    match finding.kind:
        case "stall":
            return _rules_out_stall(evidence, finding)
        case "seat":
            return _rules_out_seat(outline, evidence, finding)
        case "luck":
            luck = readings.luck(outline, evidence)
            return bool(luck and luck.verdict == "ruled out")
        case "runaway":
            leads = readings.runaways(outline, evidence).values()
            return bool(leads) and all(lead.verdict == "ruled out" for lead in leads)
    key = (CARD if finding.kind.endswith("card") else OPTION) + finding.subject
    if key not in outline.subjects:
        return outline.is_sheet
    experiments = Experiments(outline, evidence)
    if finding.kind.startswith("dead"):
        return experiments.out_of_reach(key) == experiments.worthless(key) == "ruled out"
    is_unused = "found" in (experiments.out_of_reach(key), experiments.worthless(key))
    return is_unused or experiments.strength(key) == "ruled out"


def _rules_out_seat(outline: Outline, evidence: Evidence, finding: Finding) -> bool:
    """The side is now close to fair, or has surely come at least half of the way there."""
    groups, fair = readings.seats(outline, evidence), finding.chart.reference or 0
    if not (reading := next((g[finding.subject] for g in groups if finding.subject in g), None)):
        return True
    halfway, share = (finding.estimate.value + fair) / 2, reading.estimate
    has_moved = share.high < halfway if halfway > fair else share.low > halfway
    return reading.verdict == "ruled out" or has_moved


def _rules_out_stall(evidence: Evidence, finding: Finding) -> bool:
    """It never happened, in enough games to have shown it at the rate that it had."""
    trial = Trial.of(finding.example.trial) if finding.example else None
    games = 0
    for key, tally in evidence.tallies.items():
        own, stuck = Trial.of(key), map(Sticking.of, tally.of(topics.STUCK))
        if any((each.cell, each.fault) == (finding.cell, finding.fault) for each in stuck):
            return False
        is_alike = trial is None or own.players == trial.players
        games += tally.games if is_alike and own.setting in ("random", "even") else 0
    return anytime_interval(0, games).high < finding.estimate.value / 2
