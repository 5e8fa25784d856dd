"""What a page may claim, given everything else that it tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from designlab.stats.methods import ALPHA, holm
from designlab.stats.wording import counted, listed

LEAST_PLAYTESTS = 3
TEST_IT_NEXT = "Luck often does this; test it next."


class Strength(StrEnum):
    UNTESTED = "untested"
    UNSURE = "unsure"
    HINT = "hint"
    CLEAR = "clear"


@dataclass(frozen=True)
class Claim:
    """One test, worded for each strength that the rest of the page may leave it."""

    key: str
    otherwise: str
    # None when no test could be run; `otherwise` then says why.
    p: float | None = None
    hint: str = ""
    clear: str = ""
    # `p` is for one look, and earns a hint. This allows for a look after every playtest.
    sequential_p: float = 1.0


@dataclass(frozen=True)
class Verdict:
    strength: Strength
    text: str


def judge(claims: Sequence[Claim], target: str | None = None) -> dict[str, Verdict]:
    """The verdicts of one page, by key.

    A `target` named before play is tested alone, and nothing else can then be more than a hint.
    """
    ps = {claim.key: claim.sequential_p for claim in claims if claim.p is not None}
    family = {key: p for key, p in ps.items() if target in (None, key)}
    adjusted = dict(zip(family, holm(list(family.values())), strict=True))
    return {claim.key: _verdict(claim, adjusted.get(claim.key, 1.0)) for claim in claims}


def too_early(sizes: Sequence[tuple[str, int]]) -> str:
    """Names each side that is short of playtests; empty if none is."""
    short = [
        f"{label} has {counted(size, 'playtest')}"
        for label, size in sizes
        if size < LEAST_PLAYTESTS
    ]
    return f"Too early: {listed(short)}." if short else ""


def _verdict(claim: Claim, adjusted_p: float) -> Verdict:
    if claim.p is None:
        return Verdict(Strength.UNTESTED, claim.otherwise)
    if adjusted_p < ALPHA:
        return Verdict(Strength.CLEAR, claim.clear)
    if claim.p < ALPHA:
        return Verdict(Strength.HINT, claim.hint)
    return Verdict(Strength.UNSURE, claim.otherwise)
