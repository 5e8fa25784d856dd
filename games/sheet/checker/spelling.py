"""Finds what a misspelt name or text was meant to be."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

from games.sheet.language.formulas import Name, folded
from games.sheet.language.printer import name_text


def nearest(name: Name, candidates: Iterable[str]) -> str | None:
    """The candidate that the name is most likely a slip for, as it would be typed."""
    found = nearest_text(name.text, (each for each in candidates if Name(each).key != name.key))
    return found and name_text(found)


def nearest_text(text: str, candidates: Iterable[str]) -> str | None:
    typed = _letters(text)
    slips = 0 if len(typed) <= 2 else 1 if len(typed) <= 5 else 2
    near = [(OSA.distance(typed, _letters(each), score_cutoff=slips), each) for each in candidates]
    distance, best = min(near, default=(slips + 1, ""))
    return best if distance <= slips else None


def did_you_mean(guess: str | None, otherwise: str = "") -> str:
    """To end a message with."""
    return f" Did you mean “{guess}”?" if guess else f" {otherwise}".rstrip()


def _letters(text: str) -> str:
    """So that `hand_size`, `handsize` and `[hand size]` are all alike."""
    return "".join(letter for letter in folded(text) if letter not in " _-")
