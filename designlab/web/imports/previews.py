"""What both previews share."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from designlab.errors import Refusal
from designlab.playtests.importing.repeats import Arrival

EXPIRED = "That import has been saved already, or has expired."


def summary_of(arrivals: Sequence[Arrival[Any]], most_shown: int) -> dict[str, Any]:
    new = sum(arrival.is_new for arrival in arrivals)
    return {
        "new": new,
        "known": len(arrivals) - new,
        "shown": sorted(arrivals, key=lambda arrival: not arrival.is_new)[:most_shown],
        "not_shown": max(len(arrivals) - most_shown, 0),
        "stamp": _stamp(arrivals),
    }


def check_was_previewed(request: HttpRequest, arrivals: Sequence[Arrival[Any]]) -> None:
    """Without JavaScript, a choice can be changed and saved in one step."""
    if request.POST.get("previewed") != _stamp(arrivals):
        raise Refusal("This differs from the preview that you saw. Check it, then import again.")


def _stamp(arrivals: Sequence[Arrival[Any]]) -> str:
    return hashlib.sha256(b"".join(arrival.uuid.bytes for arrival in arrivals)).hexdigest()
