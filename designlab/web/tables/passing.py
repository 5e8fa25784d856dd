"""One device that is passed round: to whom it goes next."""

from typing import Any

from designlab.web.tables.visitor import Visitor
from games.engine import Screen, who


def handing_over(visitor: Visitor, screen: Screen) -> dict[str, Any]:
    """It rests on who is awaited, which is public, and never on who has an offer."""
    if not (visitor.sharers and visitor.has_secrets):
        return {}
    due = [
        box.seat
        for box in screen.seats
        if box.is_awaited and box.seat in visitor.sharers and box.seat not in visitor.bots
    ]
    following = due[0] if due and visitor.holder not in due else None
    return {
        "next_seat": following,
        "next_holder": "" if following is None else who(following),
        "other_holders": [(seat, who(seat)) for seat in visitor.sharers if seat != following],
    }
