"""Phrases that several findings use."""

from designlab.stats.methods import Estimate
from designlab.stats.wording import percent

THE_GAME = "The game"


def with_interval(share: Estimate, of: str = "of games") -> str:
    """Such as "64% of games (58% to 70%)", rounded as the chart beside it is."""
    return f"{percent(share.value)} {of} ({percent(share.low)} to {percent(share.high)})"


def name_of(subject: str) -> str:
    return subject.partition(":")[2]
