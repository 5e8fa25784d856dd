"""How long a trial's games were."""

from math import sqrt

from designlab.stats.methods import Estimate, Z
from games.balance import topics
from games.balance.evidence import Tally


def lengths_in(tally: Tally, unit: str) -> list[int]:
    """Of the games that ended, in order."""
    return sorted(int(length) for length, games in tally.of(unit).items() for _ in range(games))


def unit_of(tally: Tally) -> str:
    """The largest of which most games have more than one."""
    for unit in topics.UNITS:
        lengths = lengths_in(tally, unit)
        if lengths and lengths[len(lengths) // 2] > 1:
            return unit
    return topics.MOVES


def mean_length(tally: Tally, unit: str) -> Estimate | None:
    """With an interval for one look, since nothing is tested by it."""
    counts = [(int(length), games) for length, games in tally.of(unit).items()]
    if not (total := sum(games for _, games in counts)):
        return None
    mean = sum(length * games for length, games in counts) / total
    squares = sum((length - mean) ** 2 * games for length, games in counts)
    margin = Z * sqrt(squares / (total - 1) / total) if total > 1 else mean
    return Estimate(mean, max(0, mean - margin), mean + margin)
