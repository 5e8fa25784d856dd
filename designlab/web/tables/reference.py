"""The version's rules and cards, searched from the table."""

from collections.abc import Sequence
from html import unescape
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import strip_tags
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from designlab.designs.referee.engine_input import design_without_sheet
from designlab.designs.rules.rulebook import prepare_reading
from designlab.playtests.patches.making import content_in_force, in_force
from designlab.tables.models import SeatLink, Table
from designlab.web import access
from designlab.web.access import Level

CARDS_SHOWN = 200
MOST_WORDS = 10


@require_safe
def table_rules(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    table = access.table_for(request, slug, playtest_id, Level.VIEWER, or_host=True)
    return _rules(request, table, None)


@require_safe
def seat_rules(request: HttpRequest, token: str) -> HttpResponse:
    link = access.seat_link_for(token)
    return _rules(request, link.table, link)


def _rules(request: HttpRequest, table: Table, link: SeatLink | None) -> HttpResponse:
    version = table.playtest.version
    if not version:
        raise Http404
    route, first = ("seat_file", link.token) if link else ("attachment", table.playtest.game.slug)
    query = request.GET.get("q", "").strip()
    words = query.casefold().split()[:MOST_WORDS]
    content = content_in_force(table.playtest)
    reading = prepare_reading(content, lambda key: reverse(route, args=[first, key]))
    sections = [s for s in reading.sections if _has(words, s.heading, unescape(strip_tags(s.html)))]
    cards: list[tuple[str, Any]] = [
        (name, card)
        for name, rows in design_without_sheet(content).lists.items()
        for card in rows
        if _has(words, card.name, *card.cells.values())
    ]
    named = [row for row in cards if words and _has(words, row[1].name)][:CARDS_SHOWN]
    others = [row for row in cards[: 2 * CARDS_SHOWN] if row not in named][:CARDS_SHOWN]
    context = {
        "table": table,
        "back": (link or table).get_absolute_url(),
        "address": request.path,
        "version": version,
        "query": query,
        "patches": [p for p in in_force(table.playtest.patches.all()) if _has(words, str(p))],
        "reading": replace(reading, sections=tuple(sections)),
        "named_cards": named,
        "cards": others,
        "more_cards": len(cards) - len(named) - len(others),
    }
    part = "#found" if "HX-Request" in request.headers else ""
    return render(request, f"tables/rules.html{part}", context)


def _has(words: Sequence[str], *texts: str) -> bool:
    whole = " ".join(texts).casefold()
    return all(word in whole for word in words)
