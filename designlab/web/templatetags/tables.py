"""Tags and filters for drawing a table: `{% load tables %}`."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game
from designlab.playtests.seat_numbers import seat_number
from designlab.tables.clock import clock_of
from designlab.tables.models import Table
from designlab.web.tables import fragments
from designlab.web.tables.card_faces import (
    TableFace,
    TableFaces,
    as_the_referee_drew,
    said_html,
    said_plainly,
)
from designlab.web.tables.following import way_back
from designlab.web.tables.marking import told_of
from designlab.web.tables.offers import Widget
from games.engine import CardBox, Face, SlotBox, who, with_names

register = template.Library()


@register.filter
def named(text: Any, names: list[str]) -> str:
    """Puts the players' names into a referee's words."""
    return with_names("" if text is None else str(text), names)


@register.simple_tag(takes_context=True)
def said(context: template.Context, text: Any) -> SafeString:
    """Like `named`, for words that may quote a card, whose icons and emphasis it draws."""
    return said_html(*_with_names_and_faces(context, text))


@register.simple_tag(takes_context=True)
def in_words(context: template.Context, text: Any) -> str:
    """Like `said`, for an attribute."""
    return said_plainly(*_with_names_and_faces(context, text))


def _with_names_and_faces(
    context: template.Context, text: Any
) -> tuple[str, list[str], TableFaces | None]:
    return "" if text is None else str(text), context.get("names") or [], context.get("faces")


@register.simple_tag(takes_context=True)
def felt(context: template.Context) -> SafeString:
    """The `screen`, for a page that is drawn whole, and whose board takes no taps."""
    screen, names, board = context["screen"], context["names"], []
    if screen.board:
        values: Any = context.flatten()
        forms = render_to_string("tables/_without_board.html", values)
        board = [fragments.drawn_board(screen.board, names), forms]
    held, faces = context.get("held") or (), context.get("faces")
    return mark_safe("".join(fragments.felt(screen, names, board, held, faces=faces)))


@register.filter
def dressed_by(face: Face, faces: TableFaces | None) -> TableFace:
    return faces.of(face) if faces else as_the_referee_drew(face)


@register.simple_tag
def pieces(template: str, items: Iterable[Any], **values: Any) -> SafeString:
    """A `piece` for each `item`, in a small part of the time that a loop of them takes."""
    return mark_safe("".join(fragments.piece(template, item=item, **values) for item in items))


@register.simple_tag
def held_cards(
    part: str, cards: Iterable[CardBox], names: list[str], faces: TableFaces | None
) -> SafeString:
    """Only a card with values on it can name anyone. The rest serve every table of the game."""
    template = f"tables/_cards.html#{part}"
    drawn = (
        fragments.piece(template, item=c, names=names if c.badges else [], faces=faces)
        for c in cards
    )
    return mark_safe("".join(drawn))


@register.simple_tag
def options(widget: Widget, names: list[str], faces: TableFaces | None) -> SafeString:
    """A large grid has thousands, which a template's loop would take too long over."""
    return format_html_join(
        "",
        '<option value="{0}" data-key="{0}"{1}{2}>{3}</option>',
        (
            (
                choice.token,
                format_html(' data-spaces="{}"', " ".join(choice.spaces)) if choice.spaces else "",
                " selected" if choice.token in widget.values else "",
                said_plainly(choice.label, names, faces),
            )
            for choice in widget.choices
        ),
    )


@register.filter
def places(slot: SlotBox) -> list[list[CardBox]]:
    """Each square of a grid, row by row, or space of a track, with the cards on it."""
    spots: Iterable[Any] = range(slot.size[0])
    if slot.shape == "grid":
        spots = [[x, y] for y in range(slot.size[1]) for x in range(slot.size[0])]
    return [[card for card in slot.cards if card.at == at] for at in spots]


@register.filter
def looked_through(slot: SlotBox) -> list[tuple[CardBox, int]]:
    """Its faces, a pile's from the top, with the number of copies that lie together."""
    cards = [card for card in slot.cards if card.face]
    alike = groupby(cards[::-1] if slot.shape == "pile" else cards, lambda c: (c.face, c.badges))
    return [(copies[0], len(copies)) for copies in (list(run) for _, run in alike)]


@register.filter
def is_all_backs(slot: SlotBox) -> bool:
    return not any(card.face or card.back for card in slot.cards)


register.filter("clock", fragments.clock_text)
register.filter(seat_number)
register.filter(who)
register.simple_tag(clock_of)
register.simple_tag(fragments.piece)
register.simple_tag(way_back)
register.simple_tag(told_of, name="moments_in")


@register.simple_tag
def tables_in_play(game: Game) -> Iterable[Table]:
    tables = Table.objects.filter(outside_bin(Table), playtest__game=game, finished_at=None)
    return tables.select_related("playtest__game", "playtest__version").order_by("-id")
