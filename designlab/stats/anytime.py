"""Intervals that hold however often one looks: a beta-binomial mixture's confidence sequence.

The likelihood ratio of any other rate against the true one has mean 1, also for shares between 0
and 1, since it is convex in the share. So does a mixture of such ratios, and by Ville's inequality
it ever reaches 1/level with a chance of at most `level`. The interval is all other rates.
"""

from functools import lru_cache
from math import lgamma, log

from designlab.stats.methods import ALPHA, Estimate

# The mixture counts as this many games at the rate tested. It is at its sharpest for effects that
# take some tens to some hundreds of games to show.
PRIOR_GAMES = 8
HALVINGS = 16


def log_evidence(won: float, games: int, rate: float) -> float:
    """Against the true rate being this one."""
    a, b, lost = 1 + PRIOR_GAMES * rate, 1 + PRIOR_GAMES * (1 - rate), games - won
    mixed = _log_beta(a + won, b + lost) - _log_beta(a, b)
    return mixed - won * log(rate) - lost * log(1 - rate)


@lru_cache(maxsize=4_096)
def anytime_interval(won: float, games: int, level: float = ALPHA) -> Estimate:
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    share = won / games

    def edge(outside: float) -> float:
        inside = share
        for _ in range(HALVINGS if outside != share else 0):
            middle = (inside + outside) / 2
            if log_evidence(won, games, middle) >= -log(level):
                outside = middle
            else:
                inside = middle
        return outside

    return Estimate(share, edge(0.0), edge(1.0))


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
