"""The keys of sections, lists and cards, which hand-written files leave out."""

import hashlib
import re
from collections.abc import Sequence

from designlab.errors import Refusal


def inherited_keys(kept: Sequence[str], seed: str) -> tuple[str, ...]:
    """Each gap is filled with a new key: the same one whenever the same files are read."""
    return checked_keys(
        [
            key or "k" + hashlib.sha256(f"{seed} {index}".encode()).hexdigest()[:10]
            for index, key in enumerate(kept)
        ]
    )


def checked_keys(keys: Sequence[str]) -> tuple[str, ...]:
    seen = set()
    for key in keys:
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", key):
            raise Refusal(f"The key “{key}” must be 1 to 40 letters, digits or dashes.")
        if key in seen:
            raise Refusal(f"The key “{key}” is used twice.")
        seen.add(key)
    return tuple(keys)
