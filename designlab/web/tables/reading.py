"""What can be read beside a table: its whole log, and a seat's rules and cards."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.designs.models import Version
from designlab.designs.refereeing import design_of
from designlab.tables.log import reading
from designlab.tables.models import SeatLink
from designlab.web import access
from designlab.web.access import Level
from designlab.web.games.files import send_attachment
from designlab.web.tables.visitor import Visitor
from games.engine import WATCHER


@never_cache
@require_safe
def table_log(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    table = access.table_for(request, slug, playtest_id, Level.VIEWER)
    return _log(request, Visitor(table, None, access.is_host(request, table)))


@never_cache
@require_safe
def seat_log(request: HttpRequest, token: str) -> HttpResponse:
    link = access.seat_link_for(token)
    return _log(request, Visitor(link.table, link, is_host=False))


@require_safe
def seat_rules(request: HttpRequest, token: str) -> HttpResponse:
    link = access.seat_link_for(token)
    version = _version_of(link)
    context = {"link": link, "version": version, "lists": design_of(version.content).lists}
    return render(request, "tables/rules.html", context)


@require_safe
def seat_file(request: HttpRequest, token: str, key: str) -> FileResponse:
    version = _version_of(access.seat_link_for(token))
    return send_attachment(access.attachment_shown_by(version, key))


def _version_of(link: SeatLink) -> Version:
    if version := link.table.playtest.version:
        return version
    raise Http404


def _log(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    """Once the game is over, the team may also read what each seat was told in private."""
    lines = []
    if visitor.table.started_at:
        with reading(visitor.table) as game:
            lines = game.log(WATCHER if game.result and not visitor.link else visitor.seat)
    context = {"visitor": visitor, "names": visitor.names, "lines": lines}
    return render(request, "tables/log.html", context)
