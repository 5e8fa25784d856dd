"""Checks that every referee must pass. Call them from a game's tests."""

from games.engine.conformance.checks import check_hash_seeds, check_referee
from games.engine.conformance.leaks import Secrets
from games.engine.conformance.playthrough import check_playthrough
from games.engine.conformance.runs import Nonconforming, play_out

__all__ = [
    "Nonconforming",
    "Secrets",
    "check_hash_seeds",
    "check_playthrough",
    "check_referee",
    "play_out",
]
