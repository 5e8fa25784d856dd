"""Findings of games that never end or hit a fault."""

from collections import defaultdict
from collections.abc import Iterator

from designlab.analysis.balance.findings import Bar, Chart, Finding
from designlab.analysis.balance.words import THE_GAME, with_interval
from designlab.stats.anytime import anytime_interval
from designlab.stats.wording import counted, listed
from games.balance import topics
from games.balance.arena import Sticking
from games.balance.evidence import Evidence, Outline, Tally, Trial

MOST_TOLD = 5
# A coded referee's own limit on length is part of its rules until it ends this share of games.
OFTEN_CAPPED = 0.05


def stall_findings(outline: Outline, evidence: Evidence) -> Iterator[Finding]:
    places: dict[str, dict[Trial, Tally]] = defaultdict(dict)
    for key, tally in sorted(evidence.tallies.items()):
        for place in tally.of(topics.STUCK):
            places[place][Trial.of(key)] = tally
    totals = {
        place: sum(t.count(topics.STUCK, place) for t in places[place].values()) for place in places
    }
    for place in sorted(places, key=lambda place: (-totals[place], place))[:MOST_TOLD]:
        if finding := _finding(outline, evidence, Sticking.of(place), places[place]):
            yield finding


def _finding(
    outline: Outline, evidence: Evidence, sticking: Sticking, seen: dict[Trial, Tally]
) -> Finding | None:
    key, counts = sticking.key, sorted({trial.players for trial in seen})
    is_limit = not (outline.is_sheet or sticking.fault)
    settings = ["even"] if is_limit else [*{"random", "even", *(trial.setting for trial in seen)}]
    tallies = {
        Trial.of(k): t for k, t in evidence.tallies.items() if Trial.of(k).setting in settings
    }

    def bar(label: str, among: list[Tally]) -> Bar:
        stuck, games = sum(t.count(topics.STUCK, key) for t in among), sum(t.games for t in among)
        return Bar(label, anytime_interval(stuck, games), games, bool(stuck))

    whole = bar("", [tally for trial, tally in tallies.items() if trial.players in counts])
    if is_limit and whole.estimate.low < OFTEN_CAPPED:
        return None
    bars = [
        bar(counted(count, "player"), [t for trial, t in tallies.items() if trial.players == count])
        for count in outline.counts
    ]
    of = (
        "of games"
        if len(counts) == len(outline.counts)
        else f"of games for {listed([*map(str, counts)])}"
    )
    examples = [
        t.example(topics.STUCK, key) for trial, t in seen.items() if trial.setting in settings
    ]
    return Finding(
        "stall",
        sticking.cell or (f"Line {sticking.line}" if sticking.line else THE_GAME),
        _sentence(sticking, with_interval(whole.estimate, of), any(t.effort for t in seen)),
        whole.estimate,
        whole.games,
        Chart("Games that stick there", [each for each in bars if each.games]),
        min(filter(None, examples), default=None),
        "A game that hits the fault" if sticking.fault else "A game that does not end",
        sticking.line or None,
        sticking.cell,
        sticking.fault,
    )


def _sentence(sticking: Sticking, share: str, has_tried: bool) -> str:
    where = f"line {sticking.line}" + (f" of the {sticking.cell}" if sticking.cell else "")
    if sticking.fault:
        return f"{share} hit a fault{f' at {where}' if sticking.line else ''}. {sticking.fault}"
    if not sticking.line:
        return f"{share} run on until a limit on their length stops them."
    so_far = "" if has_tried else " So far only random play has led there."
    return f"{share} never end. They keep coming back to the move at {where}.{so_far}"
