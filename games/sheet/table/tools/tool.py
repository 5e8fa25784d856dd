"""A tool is an offer, and what it does to the machine."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from games.engine import Field, Offer, Pick, View
from games.sheet.table import names
from games.sheet.table.live import Live

Given = Mapping[str, Any]
# No verb that is made from an option's label begins so.
PREFIX = "by-hand-"


class Tool(NamedTuple):
    offer: Offer
    use: Callable[[Live, Given], None]


def tool(
    verb: str,
    label: str,
    fields: Mapping[str, Field],
    use: Callable[[Live, Given], None],
    *,
    window: str = "",
    finishes: bool = False,
) -> Tool:
    offer = Offer(PREFIX + verb, label, dict(fields), True, window, aside=True, finishes=finishes)
    return Tool(offer, use)


def usual_seat(view: View) -> int:
    """The viewer's own, or on a shared device that of the player whose turn it is."""
    return view.seat if view.seat >= 0 else view.get(names.TURN) or 0


def whom(seats: Sequence[int]) -> dict[str, Field]:
    return {"player": Pick(list(seats), label="Who?", of="seat")}
