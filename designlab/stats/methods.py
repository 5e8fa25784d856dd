"""Intervals and tests for one look, two-sided, and 95% unless given another level.

scipy is imported only where Student's t is needed, and then only `scipy.special`: it loads in a
third of the time of `scipy.stats`, against which the tests check every function here.
"""

from collections.abc import Sequence
from math import comb, fsum, hypot, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

ALPHA = 0.05


def z_for(level: float) -> float:
    return -NormalDist().inv_cdf(level / 2)


Z = z_for(ALPHA)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def clamped(self, least: float, most: float) -> "Estimate":
        return Estimate(*(min(max(number, least), most) for number in self))


class Difference(NamedTuple):
    """The second sample less the first."""

    estimate: Estimate
    p: float


def has_spread(values: Sequence[float]) -> bool:
    # Averages of equal ratings can differ in their last bit, which is no spread.
    return max(values) - min(values) > 1e-9


def mean_interval(values: Sequence[float]) -> Estimate:
    squared_error = _variance(values) / len(values)
    return _t_test(fmean(values), squared_error, len(values) - 1, ALPHA).estimate


def welch(a: Sequence[float], b: Sequence[float], level: float = ALPHA) -> Difference:
    part_a, part_b = _variance(a) / len(a), _variance(b) / len(b)
    freedom = (part_a + part_b) ** 2 / (part_a**2 / (len(a) - 1) + part_b**2 / (len(b) - 1))
    return _t_test(fmean(b) - fmean(a), part_a + part_b, freedom, level)


def pooled(a: Sequence[float], b: Sequence[float], level: float = ALPHA) -> Difference:
    squared_error = pooled_sd(a, b) ** 2 * (1 / len(a) + 1 / len(b))
    return _t_test(fmean(b) - fmean(a), squared_error, len(a) + len(b) - 2, level)


def pooled_sd(a: Sequence[float], b: Sequence[float]) -> float:
    squares = (len(a) - 1) * _variance(a) + (len(b) - 1) * _variance(b)
    return sqrt(squares / (len(a) + len(b) - 2))


def mean_difference(a: Sequence[float], b: Sequence[float], level: float = ALPHA) -> Difference:
    """The more cautious of two t tests: Welch's alone cries wolf when 3 playtests meet 10."""
    both = (welch(a, b, level), pooled(a, b, level))
    wider = max((test.estimate for test in both), key=lambda one: one.high - one.low)
    return Difference(wider, max(test.p for test in both))


def wilson(hits: float, trials: int, level: float = ALPHA) -> Estimate:
    z = z_for(level)
    centre = (hits + z**2 / 2) / (trials + z**2)
    margin = z * sqrt(max(0, hits * (trials - hits)) / trials + z**2 / 4) / (trials + z**2)
    return Estimate(hits / trials, centre - margin, centre + margin).clamped(0, 1)


def newcombe(a: Estimate, b: Estimate) -> Estimate:
    """The second less the first. Given Wilson intervals, this is Newcombe's method 10."""
    change = b.value - a.value
    return Estimate(
        change,
        change - hypot(b.value - b.low, a.high - a.value),
        change + hypot(b.high - b.value, a.value - a.low),
    )


def fisher(hits_a: int, trials_a: int, hits_b: int, trials_b: int) -> float:
    """Fisher's exact test, in whole numbers so that equally likely tables tie exactly."""
    hits = hits_a + hits_b
    ways = [comb(trials_a, k) * comb(trials_b, hits - k) for k in range(hits + 1)]
    return sum(count for count in ways if count <= ways[hits_a]) / sum(ways)


def holm(ps: Sequence[float]) -> list[float]:
    """P-values adjusted for having been asked together, in the order given."""
    adjusted = [0.0] * len(ps)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        highest = max(highest, min(1.0, (len(ps) - rank) * ps[index]))
        adjusted[index] = highest
    return adjusted


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def _t_test(value: float, squared_error: float, freedom: float, level: float) -> Difference:
    from scipy.special import stdtr, stdtrit

    error = sqrt(squared_error)
    margin = -float(stdtrit(freedom, level / 2)) * error
    p = 2 * float(stdtr(freedom, -abs(value) / error))
    return Difference(Estimate(value, value - margin, value + margin), p)
