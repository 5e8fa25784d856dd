"""Estimates from hundreds of bot games. They describe the bots, so they get no verdict."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot, inf, isclose, sqrt

from designlab.stats.methods import ALPHA, Estimate, Z, newcombe, wilson, z_for
from games.engine import Spread

# In standard deviations: a change that a player would notice within a game or two.
LARGE_CHANGE = 0.8


def is_share(spreads: Sequence[Spread]) -> bool:
    """Whether every observation was 0 or 1: nothing else in that range is as widely spread."""
    return any(spread.mean for spread in spreads) and all(
        0 <= spread.mean <= 1
        and isclose((spread.sd or 0) ** 2 * (spread.n - 1) / spread.n, spread.mean - spread.mean**2)
        for spread in spreads
    )


def estimate(spread: Spread, games: int, share: bool) -> Estimate:
    # Observations from one game move together, so they count for no more than that game.
    independent = min(spread.n, games)
    if share:
        return wilson(spread.mean * independent, independent)
    margin = Z * (spread.sd or 0) / sqrt(independent)
    return Estimate(spread.mean, spread.mean - margin, spread.mean + margin)


def games_won(wins_by_seat: Sequence[float]) -> int:
    return round(sum(wins_by_seat))


def win_shares(wins_by_seat: Sequence[float]) -> list[Estimate]:
    """Of the games that some seat won, so that a fair share is one in the number of seats."""
    won = games_won(wins_by_seat)
    return [wilson(wins, won) for wins in wins_by_seat] if won else []


def could_be_luck(a: Estimate, b: Estimate, *, among: int = 1) -> bool:
    """`among` is the number of changes that were searched: one in twenty stands out by luck."""
    change, low, high = newcombe(a, b)
    stretch = z_for(ALPHA / among) / Z
    return (low - change) * stretch <= -change <= (high - change) * stretch


def gap(seats: Sequence[Estimate]) -> Estimate:
    """From the lowest seat to the highest. Both were picked as extremes, so it takes both ends."""
    lowest, highest = min(seats), max(seats)
    return Estimate(
        highest.value - lowest.value, highest.low - lowest.high, highest.high - lowest.low
    )


def is_large(change: float, a: Spread, b: Spread) -> bool:
    sd = hypot(a.sd or 0, b.sd or 0) / sqrt(2)
    return bool(change) and (abs(change) / sd if sd else inf) >= LARGE_CHANGE


def slope(seats: Sequence[Estimate]) -> str:
    """ "falls" or "rises" if every step from seat to seat goes that way by more than luck."""
    steps = list(pairwise(seats))
    if not steps or any(could_be_luck(*step) for step in steps):
        return ""
    ways = {"falls" if after.value < before.value else "rises" for before, after in steps}
    return ways.pop() if len(ways) == 1 else ""
