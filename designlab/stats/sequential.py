"""What it takes to say "Clear" to someone who looks again after every playtest.

Each look is tested at one strict level (Pocock's boundary), set so that luck crosses it in under 5%
of histories of 3 to 20 playtests a side. tests/stats/test_false_alarms.py measures that.
"""

from collections.abc import Callable
from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

from designlab.stats.methods import ALPHA, z_for

PLANNED_PLAYTESTS = 20
# Past the plan the level shrinks by this power of the size, so that endless looks add little.
TAPER = 1.5
# A level ten times as strict is crossed only about seven times as rarely. Fitted by simulation.
CROSSING_POWER = 0.84
Z_POWER = NormalDist().inv_cdf(0.8)


class Boundary(NamedTuple):
    planned_level: float

    def level(self, playtests: float) -> float:
        """What one look's p must be under, for a measure that is tested alone."""
        return float(self.planned_level * min(1, PLANNED_PLAYTESTS / playtests) ** TAPER)

    def sequential_p(self, p: float, playtests: float) -> float:
        """About how often luck would give so small a p at some look. Holm's method can take it."""
        return float(min(1, ALPHA * (p / self.level(playtests)) ** CROSSING_POWER))


AVERAGES = Boundary(0.007)
# Exact tests on a few counts seldom use all of their level, so they can be given more.
RATES = Boundary(0.018)
SEATS = Boundary(0.02)


def per_side(a: int, b: int) -> float:
    """The size of two equal sides that would say as much as these."""
    return 2 * a * b / (a + b)


def playtests_needed(sd: float, change: float) -> int:
    """Playtests per version at which a change of this size is clear four times in five."""

    def needed(level: float) -> float:
        z = z_for(level)
        # The last term is the price of not knowing the spread beforehand.
        return 2 * ((z + Z_POWER) * sd / change) ** 2 + z**2 / 4

    return _settled(AVERAGES, needed)


def playtests_needed_for_rates(rate_a: float, rate_b: float) -> int:
    change, middle = abs(rate_b - rate_a), (rate_a + rate_b) / 2
    by_luck, in_truth = sqrt(2) * _sd(middle), sqrt(_sd(rate_a) ** 2 + _sd(rate_b) ** 2)
    return _settled(RATES, lambda level: _trials(level, by_luck, in_truth, change) + 1 / change)


def playtests_needed_for_seat(players: int, win_rate: float) -> int:
    fair = 1 / players
    return _settled(
        SEATS, lambda level: _trials(level / players, _sd(fair), _sd(win_rate), win_rate - fair)
    )


def _sd(rate: float) -> float:
    return sqrt(rate * (1 - rate))


def _trials(level: float, sd_by_luck: float, sd_in_truth: float, change: float) -> float:
    """The normal approximation, with an allowance for counts being whole."""
    return ((z_for(level) * sd_by_luck + Z_POWER * sd_in_truth) / change) ** 2 + 1 / change


def _settled(boundary: Boundary, needed: Callable[[float], float]) -> int:
    """More playtests bring a stricter level, which calls for a few more again."""
    playtests = 1
    while (more := ceil(needed(boundary.level(playtests)))) > playtests:
        playtests = more
    return playtests
