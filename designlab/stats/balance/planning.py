"""What to play next: whichever question has had the least work for its weight."""

from collections.abc import Iterator
from typing import NamedTuple

from designlab.stats.balance import readings
from designlab.stats.balance.experiments import MOST_GAMES, REACH_GAMES, Experiments
from games.balance.evidence import Evidence, Outline, Trial

# Games after which a trial is sharp enough, and after which its weight falls.
RANDOM_GAMES, OTHER_RANDOM_GAMES = 2_000, 200
EVEN_GAMES, OTHER_EVEN_GAMES = 3_000, 200
SKILL_GAMES, FIRST_SKILL_GAMES = 400, 30
GAMES_BEFORE_KEEN, KEEN_GAMES = 150, 1_000
MOST_SECONDS = 300
# The weight of a player count that has no length yet.
FIRST = 50


class _Claim(NamedTuple):
    # Work so far, over weight.
    served: float
    trial: Trial


def next_trial(outline: Outline, evidence: Evidence) -> Trial | None:
    """None once there is nothing left to ask."""
    if evidence.cpu_milliseconds >= MOST_SECONDS * 1_000:
        return None
    # In a very long game, sharing the first seconds among the trials would finish none of them.
    if not evidence.games:
        return outline.random()
    claim = min(_claims(outline, evidence), key=lambda claim: claim.served, default=None)
    return claim.trial if claim else None


def progress(evidence: Evidence) -> float:
    if not (outline := evidence.outline):
        return 0.0
    if next_trial(outline, evidence) is None:
        return 1.0
    by_games = evidence[outline.even()].games / EVEN_GAMES
    return min(0.99, max(by_games, evidence.cpu_milliseconds / 1_000 / MOST_SECONDS))


def _claims(outline: Outline, evidence: Evidence) -> Iterator[_Claim]:
    for trial, weight, most in _weights(outline, evidence):
        if evidence[trial].games < most:
            yield _Claim(evidence[trial].work / weight, trial)
    experiments = Experiments(outline, evidence)
    leads = [lead for lead in experiments.leads() if evidence[lead.trial].games < MOST_GAMES]
    if leads:
        best = max(leads, key=lambda lead: lead.promise)
        trial, control = best.trial, experiments.control
        if outline.is_together and evidence[control].games <= evidence[trial].games:
            trial = control
        own = (t for key, t in evidence.tallies.items() if key.startswith(("denial", "insisting")))
        weight = min(8, max(2, 20 * best.promise))
        yield _Claim(sum(tally.work for tally in own) / weight, trial)


def _weights(outline: Outline, evidence: Evidence) -> Iterator[tuple[Trial, float, int]]:
    """Each with the most games that it is worth."""
    games = evidence[outline.random()].games
    yield (
        outline.random(),
        FIRST if games < 3 else 1.5 if games < REACH_GAMES else 0.3,
        RANDOM_GAMES,
    )
    others = [count for count in outline.counts if count != outline.players]
    for count in others:
        games = evidence[outline.random(count)].games
        weight = (1 if games < 30 else 0.2) / len(others) if games else FIRST
        yield outline.random(count), weight, OTHER_RANDOM_GAMES
        if evidence[outline.even()].games:
            yield outline.even(count), 0.4 / len(others), OTHER_EVEN_GAMES
    seats = [each for group in readings.seats(outline, evidence) for each in group.values()]
    is_open = all(seat.verdict != "found" for seat in seats)
    yield outline.even(), 4 if is_open else 2.5, EVEN_GAMES
    if outline.keen_effort and seats:
        most = KEEN_GAMES if evidence[outline.even()].games >= GAMES_BEFORE_KEEN else 0
        yield outline.keen(), 1.5 if is_open else 0.7, most
    if outline.has_trying_bot:
        *lower, top = map(outline.skill, outline.ladder)
        luck = readings.luck(outline, evidence)
        is_open = bool(luck and luck.verdict == "open")
        is_likely = bool(luck and luck.estimate.value < 1 / outline.sides + 0.15)
        # Luck that is named on few games must go on sharpening, so that a fluke is taken back.
        is_named = bool(luck and luck.verdict == "found")
        weight = (5 if is_likely else 2) if is_open else 3 if is_named else 0.4
        yield top, weight, MOST_GAMES if is_open else SKILL_GAMES
        if outline.keen_effort and evidence[top].games >= 2 * FIRST_SKILL_GAMES:
            yield outline.skill(outline.keen_effort), 0.5, SKILL_GAMES
        for trial in lower:
            yield trial, 0.2 if evidence[trial].games < FIRST_SKILL_GAMES else 0.1, SKILL_GAMES
