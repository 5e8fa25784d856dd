"""From the evidence so far to a balance report."""

from collections.abc import Iterator
from typing import get_args

from designlab.analysis.balance import sides
from designlab.analysis.balance.findings import BalanceReport, Finding, Kind, Length
from designlab.analysis.balance.stalls import stall_findings
from designlab.analysis.balance.subjects import subject_findings
from designlab.analysis.balance.words import with_interval
from designlab.stats.balance import readings
from designlab.stats.balance.experiments import Experiments
from designlab.stats.balance.lengths import lengths_in, mean_length, unit_of
from designlab.stats.balance.planning import next_trial
from designlab.stats.wording import counted, listed, percent
from games.balance import topics
from games.balance.evidence import CARD, Evidence, Outline

# Until bots that try have played so many games at a player count, random ones give its length.
FEWEST_TRYING = 10
LIMITS = (
    "Bots cannot tell whether a game is fun, clear or tense, or how many minutes it takes.",
    "They do not talk, bluff, bargain or gang up, and they do not learn from one game to the next.",
    "They look only a little way ahead, so people may find a long plan that they miss.",
    "What is not named here may still be there. Try each finding at a playtest.",
)
NOTHING_YET = "Nothing is tested until a game is over. A long one can take minutes."
ONLY_RANDOM = "No game in which everyone tries is over yet, so seats and cards are not judged."
RANKS = "Cards that differ only in one evenly rising number are taken to be unequal on purpose."
CODED = "This referee is written in code, so cards, options and early leads are not tested."


def findings_of(evidence: Evidence) -> list[Finding]:
    if not (outline := evidence.outline):
        return []
    findings = [
        *stall_findings(outline, evidence),
        *sides.seat_findings(outline, evidence),
        *sides.runaway_findings(outline, evidence),
        *sides.luck_findings(outline, evidence),
        *subject_findings(Experiments(outline, evidence)),
    ]
    return sorted(findings, key=lambda finding: get_args(Kind).index(finding.kind))


def report_of(evidence: Evidence) -> BalanceReport:
    if not (outline := evidence.outline) or not evidence.games:
        players = outline.players if outline else 0
        return BalanceReport(
            players,
            summary="The bots have not finished a game yet.",
            unsettled=[NOTHING_YET],
            limits=list(LIMITS),
        )
    findings, even = findings_of(evidence), evidence[outline.even()]
    charts = [sides.seat_chart(outline, group) for group in readings.seats(outline, evidence)]
    charts += [sides.effort_chart(outline, evidence)] if outline.has_trying_bot else []
    win_rate = readings.won(even) if outline.is_together and even.games else None
    found = counted(len(findings), "finding").capitalize()
    so_far = " so far" if next_trial(outline, evidence) else ""
    return BalanceReport(
        outline.players,
        evidence.games,
        f"{found} from {counted(evidence.games, 'game')}{so_far}.",
        findings,
        win_rate,
        _win_rate_text(outline, evidence) if win_rate else "",
        [chart for chart in charts if any(bar.games for bar in chart.bars)],
        [_length(outline, evidence, count) for count in outline.counts],
        list(_unsettled(outline, evidence)),
        [*LIMITS, *_own_limits(outline, evidence)],
    )


def _win_rate_text(outline: Outline, evidence: Evidence) -> str:
    wins, random = with_interval(readings.won(evidence[outline.even()])), evidence[outline.random()]
    if not outline.has_trying_bot:
        return f"Random play wins {wins}."
    against = f", and random play {percent(readings.won(random).value)}" if random.games else ""
    return f"Bots that try win {wins}{against}."


def _length(outline: Outline, evidence: Evidence, players: int) -> Length:
    trying, random = evidence[outline.even(players)], evidence[outline.random(players)]
    is_trying = outline.has_trying_bot and trying.games >= min(FEWEST_TRYING, random.games or 1)
    tally, unit = trying if is_trying else random, unit_of(evidence[outline.random()])
    lengths = lengths_in(tally, unit)
    short, median, long = (lengths[len(lengths) * n // 10] if lengths else None for n in (1, 5, 9))
    labels = outline.endings | topics.UNFINISHED
    endings: dict[str, int] = {}
    for key, games in sorted(tally.of(topics.ENDING).items(), key=lambda each: (-each[1], each[0])):
        label = labels.get(key, key.replace("_", " ").capitalize())
        endings[label] = endings.get(label, 0) + games
    has_rate = tally.of(topics.WON) and (players == 1 or outline.players > 1)
    return Length(
        players,
        "trying" if is_trying else "random",
        tally.games,
        unit,
        mean_length(tally, unit),
        median,
        short,
        long,
        endings,
        readings.won(tally) if has_rate else None,
    )


def _unsettled(outline: Outline, evidence: Evidence) -> Iterator[str]:
    if outline.has_trying_bot and not evidence[outline.even()].games:
        yield ONLY_RANDOM
    for group in readings.seats(outline, evidence):
        verdicts = {each.verdict for each in group.values()}
        name, best = max(group.items(), key=lambda each: each[1].estimate.value)
        if "open" in verdicts and "found" not in verdicts and best.games:
            yield f"{name} has won most, {with_interval(best.estimate)}. Luck could explain it."
    experiments = Experiments(outline, evidence)
    untold = [key for key in outline.subjects if experiments.is_untold(key)]
    cards = sum(key.startswith(CARD) for key in untold)
    luck, leads = readings.luck(outline, evidence), readings.runaways(outline, evidence)
    lead_verdicts = {lead.verdict for lead in leads.values()}
    questions = {
        "how much trying helps": luck and luck.verdict == "open",
        "early leads": "open" in lead_verdicts and "found" not in lead_verdicts,
        counted(cards, "card"): cards,
        counted(len(untold) - cards, "option"): len(untold) - cards,
    }
    if waiting := [words for words, is_open in questions.items() if is_open]:
        yield f"More games are needed to judge {listed(waiting)}."


def _own_limits(outline: Outline, evidence: Evidence) -> Iterator[str]:
    if not outline.is_sheet:
        yield CODED
    if any(subject.is_rank for subject in outline.subjects.values()):
        yield RANKS
    if len(outline.counts) > 1:
        yield f"Only stalls and length are tested at other counts than {outline.players} players."
    even = evidence[outline.even()]
    if outline.is_together and readings.luck(outline, evidence) is None and even.games:
        yield "Nearly every game has the same result, so wins say little of luck, cards or options."
    failed = sum(
        tally.count(topics.ENDING, topics.BOTS_FAILED) for tally in evidence.tallies.values()
    )
    if failed:
        yield f"The bots could not go on in {counted(failed, 'game')}. The sheet is not at fault."
