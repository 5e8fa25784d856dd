"""A playtest's patches, for pages of other topics: `{% load patches %}`."""

from collections.abc import Sequence
from typing import Any

from django import template

from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.models import FeedbackLink, Patch, Playtest
from designlab.playtests.patches.making import in_force, patches_in
from designlab.tables.models import SeatLink, Table
from designlab.tables.next_table import link_at, next_table

register = template.Library()
register.simple_tag(next_table)


@register.simple_tag
def patches_of(playtest: Playtest) -> dict[str, Any]:
    made = patches_in(playtest)
    standing = in_force(made)
    overrides = [patch for patch in made if patch.kind == Patch.Kind.OVERRIDE]
    table: Table | None = getattr(playtest, "table", None)
    return {
        "latest": made[-1] if made else None,
        "in_force": standing,
        "of_rules": [patch for patch in made if patch.kind != Patch.Kind.OVERRIDE],
        "overrides": overrides,
        "is_open": bool(table and not table.finished_at),
    }


@register.simple_tag
def seat_names(playtest: Playtest) -> list[str]:
    return [str(seat) for seat in playtest.seats.all()]


@register.simple_tag
def links_at_last_play(playtest: Playtest, held: Sequence[SeatLink]) -> list[SeatLink]:
    """Only for seats that came from that play: a newcomer could have typed anyone's name."""
    last = playtest.follows
    if not (last and held) or last.binned_at:
        return []
    table: Table = last.table
    return [old for old in table.links.all() if link_at(playtest.table, old) in held]


@register.simple_tag
def feedback_on_last_play(playtest: Playtest, held: Sequence[SeatLink]) -> list[FeedbackLink]:
    seats = [old.seat for old in links_at_last_play(playtest, held)]
    return [feedback_link(seat.playtest, seat) for seat in seats if not seat.responses.exists()]
