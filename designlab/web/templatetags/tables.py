"""Tags and filters for drawing a table: `{% load tables %}`."""

from collections.abc import Iterable
from typing import Any

from django import template

from designlab.designs.models import Game
from designlab.tables.clock import clock_of
from designlab.tables.models import Table
from designlab.web.tables.following import way_back
from designlab.web.tables.marking import told_of
from designlab.web.tables.offers import fields_of
from games.engine import CardBox, SlotBox, who, with_names

register = template.Library()


@register.filter
def named(text: Any, names: list[str]) -> str:
    """Puts the players' names into a referee's words."""
    return with_names("" if text is None else str(text), names)


@register.filter
def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


@register.filter
def places(slot: SlotBox) -> list[list[CardBox]]:
    """Each square of a grid, row by row, or space of a track, with the cards on it."""
    spots: Iterable[Any] = range(slot.size[0])
    if slot.shape == "grid":
        spots = [[x, y] for y in range(slot.size[1]) for x in range(slot.size[0])]
    return [[card for card in slot.cards if card.at == at] for at in spots]


@register.filter
def is_all_backs(slot: SlotBox) -> bool:
    return not any(card.face or card.back for card in slot.cards)


register.filter("as_fields", fields_of)
register.filter(who)
register.simple_tag(clock_of)
register.simple_tag(way_back)
register.simple_tag(told_of, name="moments_in")


@register.simple_tag
def tables_in_play(game: Game) -> Iterable[Table]:
    tables = Table.objects.filter(playtest__game=game, playtest__binned_at=None, finished_at=None)
    return tables.select_related("playtest__game", "playtest__version").order_by("-id")
