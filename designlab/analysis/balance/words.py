"""Phrases that several findings use."""

from math import ceil, floor

from designlab.stats.methods import Estimate
from designlab.stats.wording import percent

THE_GAME = "The game"


def with_interval(share: Estimate, of: str = "of games") -> str:
    """Such as "64% of games (58% to 70%)"."""
    low, high = floor(share.low * 100), ceil(share.high * 100)
    return f"{percent(share.value)} {of} ({low}% to {high}%)"


def name_of(subject: str) -> str:
    return subject.partition(":")[2]
