"""The version's rules and cards, searched from the table."""

import re
from collections.abc import Sequence
from html import unescape
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import strip_tags
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from designlab.designs.content import Card
from designlab.playtests.patches.making import content_in_force, in_force
from designlab.printing.typeset.cards import PrintedFace
from designlab.printing.version_faces import VersionFaces
from designlab.tables.models import SeatLink, Table
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.faces import face_fragment, face_html, pictures_at
from designlab.web.rules.reader import read_rules
from designlab.web.tables.views import LIVE

CARDS_SHOWN = 200
MOST_WORDS = 10
_ICON = re.compile(r'<img class="symbol" [^>]*title="([^"]*)"[^>]*>')


class FoundCard(NamedTuple):
    list_name: str
    card: Card
    face: PrintedFace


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
    address = pictures_at(route, first)
    faces = VersionFaces(version, content_in_force(table.playtest))
    if "card" in request.GET:
        return face_fragment(faces.with_key(request.GET["card"]), address)
    query = request.GET.get("q", "").strip()
    words = query.casefold().split()[:MOST_WORDS]
    reading = read_rules(version, address, faces)
    sections = [s for s in reading.sections if _has(words, s.heading, _words_of(s.html))]
    cards = [
        FoundCard(card_list.name, card, face)
        for card_list in faces.content.card_lists
        for card in card_list.cards
        if _has(words, (face := faces.of(card)).words)
    ]
    named = [row for row in cards if words and _has(words, row.face.title)][:CARDS_SHOWN]
    others = [row for row in cards[: 2 * CARDS_SHOWN] if row not in named][:CARDS_SHOWN]

    def drawn(rows: list[FoundCard]) -> list[tuple[str, Card, str]]:
        return [(name, card, face_html(face, address)) for name, card, face in rows]

    context = {
        "table": table,
        "back": (link or table).get_absolute_url(),
        "address": request.path,
        "version": version,
        "query": query,
        "patches": [p for p in in_force(table.playtest.patches.all()) if _has(words, str(p))],
        "reading": replace(reading, sections=tuple(sections)),
        "named_cards": drawn(named),
        "cards": drawn(others),
        "more_cards": len(cards) - len(named) - len(others),
    }
    part = "#found" if LIVE in request.headers else ""
    return render(request, f"tables/rules.html{part}", context)


def _words_of(html: str) -> str:
    return unescape(strip_tags(_ICON.sub(r"\1", html)))


def _has(words: Sequence[str], *texts: str) -> bool:
    whole = " ".join(texts).casefold()
    return all(word in whole for word in words)
