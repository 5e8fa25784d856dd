"""One measure on two sides: what can be said, and what had to be left out to say it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, expm1, log
from statistics import fmean, median

from designlab.stats import methods, sequential
from designlab.stats.measures import MeasureKind
from designlab.stats.methods import Difference, Estimate
from designlab.stats.samples import (
    CountedPlay,
    Sample,
    at_player_count,
    best_player_count,
    one_sided_regulars,
)
from designlab.stats.seats import is_kept, kept_seats
from designlab.stats.verdicts import LEAST_PLAYTESTS, TEST_IT_NEXT, Claim, too_early
from designlab.stats.wording import counted, listed

DIFFERENT_PEOPLE = "Different people rated these versions."
NO_SPREAD = "Every playtest of each version gave the same result."


@dataclass(frozen=True)
class Summary:
    """One side of a comparison."""

    label: str
    # Every playtest is shown, even those that the test could not use.
    plays: dict[CountedPlay, float]
    used: frozenset[CountedPlay]
    sittings: int
    # The average of the sittings used; for lengths, their median.
    centre: float | None
    interval: Estimate | None


@dataclass(frozen=True)
class Comparison:
    kind: MeasureKind
    sides: tuple[Summary, Summary]
    claim: Claim
    notes: tuple[str, ...]
    # How many playtests would settle it; empty when that cannot be estimated yet.
    advice: str


def compare(key: str, kind: MeasureKind, a: Sample, b: Sample) -> Comparison:
    """Pass the claim, with all the others on its page, to `verdicts.judge`."""
    if kind.ratio:
        a, b = (side.where(lambda seen: seen.value > 0) for side in (a, b))
    used_a, used_b, notes = _comparable(kind, a, b)
    values_a, values_b = _values(kind, used_a), _values(kind, used_b)
    sides = _summary(kind, a, used_a, values_a), _summary(kind, b, used_b, values_b)
    if any(len(side.used) > side.sittings for side in sides):
        first = " The first speaks for them all." if kind.exact else ""
        notes.append(f"Plays by one group on one day count as one playtest.{first}")
    if any(_has_undated_repeats(side) for side in sides):
        notes.append("A group's plays with no date are taken to be one day's.")

    obstacle = too_early([(side.label, side.sittings) for side in sides])
    if obstacle and kind.answered and _enough(_counting(a), _counting(b)):
        obstacle = DIFFERENT_PEOPLE
    if not obstacle and kind.of_seat and any(map(_is_one_persons, (used_a, used_b))):
        obstacle = kept_seats([kind.of_seat])
    if not obstacle and not kind.exact:
        obstacle = "" if any(map(methods.has_spread, (values_a, values_b))) else NO_SPREAD
    if obstacle:
        return Comparison(kind, sides, Claim(key, obstacle), tuple(notes), "")
    claim = _claim(key, kind, b.label, values_a, values_b)
    advice = _advice(kind, values_a, values_b, sides)
    return Comparison(kind, sides, claim, tuple(notes), advice)


def summarise(kind: MeasureKind, samples: Sequence[Sample]) -> tuple[list[Summary], int | None]:
    """Any number of sides, untested, and the player count that they were narrowed to."""
    if kind.ratio:
        samples = [side.where(lambda seen: seen.value > 0) for side in samples]
    used, players = [_counting(side) for side in samples], None
    if kind.within_player_count:
        players = best_player_count(*used)
        used = [at_player_count(side, players) for side in used]
    pairs = zip(samples, used, strict=True)
    return [_summary(kind, whole, part, _values(kind, part)) for whole, part in pairs], players


def oddest(key: str, comparisons: Mapping[str, Comparison]) -> Claim:
    """One claim for several outcomes, such as endings: the strongest, corrected for the choice."""
    tested = {name: one.claim for name, one in comparisons.items() if one.claim.p is not None}
    if not tested:
        return Claim(key, next(iter(comparisons.values())).claim.otherwise)
    name, claim = min(tested.items(), key=lambda item: item[1].p or 0)
    otherwise, hint, clear = (
        text.replace(": ", f": for “{name}”, ", 1)
        for text in (claim.otherwise, claim.hint, claim.clear)
    )
    p, sequential_p = (min(1, (one or 0) * len(tested)) for one in (claim.p, claim.sequential_p))
    return Claim(key, otherwise, p, hint, clear, sequential_p)


def _counting(sample: Sample) -> Sample:
    return sample.where(lambda seen: not seen.play.set_aside)


def _has_undated_repeats(side: Summary) -> bool:
    undated = [play.sitting for play in side.used if not play.is_dated]
    return len(set(undated)) < len(undated)


def _is_one_persons(sample: Sample) -> bool:
    return is_kept([(seen.tester, seen.play.players or 2) for seen in sample.observations])


def _enough(a: Sample, b: Sample) -> bool:
    return min(len(a.by_sitting()), len(b.by_sitting())) >= LEAST_PLAYTESTS


def _comparable(kind: MeasureKind, a: Sample, b: Sample) -> tuple[Sample, Sample, list[str]]:
    notes = []
    a, b = _counting(a), _counting(b)
    if kind.answered and _enough(a, b):
        regulars = one_sided_regulars(a, b)
        a, b = (side.where(lambda seen: seen.tester not in regulars) for side in (a, b))
        if regulars:
            who = counted(len(regulars), "repeat tester")
            notes.append(f"The verdict and averages leave out {who} who rated only one version.")
    if kind.within_player_count and (a.observations or b.observations):
        players = best_player_count(a, b)
        a, b = at_player_count(a, players), at_player_count(b, players)
        notes.append(
            f"Compared at {counted(players, 'player')}."
            if players
            else "Compared among playtests whose players were not noted."
        )
    return a, b, notes


def _values(kind: MeasureKind, sample: Sample) -> list[float]:
    """One number for each sitting."""
    sittings = sample.by_sitting()
    if kind.exact:
        # The exact test needs a plain yes or no, so a sitting's first play speaks for it.
        return [values[0] for values in sittings]
    return [fmean(map(log, values) if kind.ratio else values) for values in sittings]


def _summary(kind: MeasureKind, whole: Sample, used: Sample, values: list[float]) -> Summary:
    centre = None
    if values:
        centre = median(map(exp, values)) if kind.ratio else fmean(values)
    plays = frozenset(seen.play for seen in used.observations)
    return Summary(
        whole.label, whole.by_play(), plays, len(values), centre, _interval(kind, values)
    )


def _interval(kind: MeasureKind, values: list[float]) -> Estimate | None:
    if len(values) < LEAST_PLAYTESTS:
        return None
    if kind.exact:
        return methods.wilson(sum(values), len(values))
    if not methods.has_spread(values):
        return None
    interval = methods.mean_interval(values)
    return Estimate(*map(exp, interval)) if kind.ratio else interval.clamped(kind.least, kind.most)


def _difference(kind: MeasureKind, a: list[float], b: list[float], level: float) -> Difference:
    if kind.exact:
        rate_a, rate_b = (round(sum(a)), len(a)), (round(sum(b)), len(b))
        change = methods.newcombe(methods.wilson(*rate_a, level), methods.wilson(*rate_b, level))
        return Difference(change, methods.fisher(*rate_a, *rate_b))
    change, p = methods.mean_difference(a, b, level)
    if kind.ratio:
        return Difference(Estimate(*map(expm1, change)), p)
    span = kind.most - kind.least
    return Difference(change.clamped(-span, span), p)


def _claim(key: str, kind: MeasureKind, label: str, a: list[float], b: list[float]) -> Claim:
    boundary = sequential.RATES if kind.exact else sequential.AVERAGES
    playtests = sequential.per_side(len(a), len(b))
    difference = _difference(kind, a, b, boundary.level(playtests))
    change, low, high = difference.estimate
    size, way, unit = kind.show_change, kind.direction, kind.change_unit
    near, far = sorted((low, high), key=abs)
    return Claim(
        key,
        f"Can't tell yet: from {size(low)}{unit} {way(low)} to {size(high)} {way(high)}.",
        p=difference.p,
        sequential_p=boundary.sequential_p(difference.p, playtests),
        hint=f"Hint: {label} {kind.may} {way(change)}. {TEST_IT_NEXT}",
        clear=(
            f"Clear: {label} {kind.did} {size(change)}{unit} {way(change)} "
            f"({size(near)} to {size(far)})."
        ),
    )


def _advice(kind: MeasureKind, a: list[float], b: list[float], sides: Sequence[Summary]) -> str:
    if kind.exact:
        needed, name = sequential.playtests_needed_for_rates(0.5, 0.75), "25 percentage points"
    else:
        # An amount has no natural step, so a quarter of its usual size stands in for one.
        quarter = fmean(map(abs, a + b)) / 4
        change, name = kind.notable or (quarter, kind.show(quarter))
        needed = sequential.playtests_needed(methods.pooled_sd(a, b), change)
    more = [f"{needed - s.sittings:,} more of {s.label}" for s in sides if s.sittings < needed]
    if not more:
        return ""
    return f"Spotting a change of {name} takes about {needed:,} playtests a side: {listed(more)}."
