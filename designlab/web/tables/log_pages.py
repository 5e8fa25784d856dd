"""What can be read beside a table: its whole log, and the pictures of a seat's rules."""

from bisect import bisect_left

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.tables.edits import worded
from designlab.tables.log import reading
from designlab.tables.models import Table
from designlab.web import access
from designlab.web.access import Level
from designlab.web.games.files import send_as_asked
from designlab.web.tables.page import faces_at
from designlab.web.tables.visitor import Visitor, visitor_at
from games.engine import WATCHER, Line

LINES_PER_PAGE = 500


@never_cache
@require_safe
def table_log(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    table = access.table_for(request, slug, playtest_id, Level.VIEWER, or_host=True)
    visitor = visitor_at(request, table)
    return _log(request, visitor, is_team=visitor.reads_notebook)


@never_cache
@require_safe
def seat_log(request: HttpRequest, token: str) -> HttpResponse:
    link = access.seat_link_for(token)
    return _log(request, visitor_at(request, link.table, link), is_team=False)


@require_safe
def seat_file(request: HttpRequest, token: str, key: str) -> HttpResponseBase:
    return _file(request, access.seat_link_for(token).table, key)


@require_safe
def screen_file(request: HttpRequest, token: str, key: str) -> HttpResponseBase:
    return _file(request, access.table_to_show(token), key)


def _file(request: HttpRequest, table: Table, key: str) -> HttpResponseBase:
    version = table.playtest.version
    if not version:
        raise Http404
    return send_as_asked(request, access.attachment_shown_by(version, key))


def _log(request: HttpRequest, visitor: Visitor, *, is_team: bool) -> HttpResponse:
    """Once the game is over, the team may also read what each seat was told in private."""
    lines, faces = [], faces_at(visitor, request.path.removesuffix("log/"), way_up="../")
    if visitor.table.started_at:
        with reading(visitor.table) as game:
            lines = game.log(WATCHER if game.result and is_team else visitor.eyes)
            faces = faces and faces.under(game.rules)
    page = _page_of(request, worded(lines, visitor.table.playtest.patches.all()))
    context = {"visitor": visitor, "names": visitor.names, "page": page, "is_team": is_team}
    return render(request, "tables/log.html", context | {"lines": page.object_list, "faces": faces})


def _page_of(request: HttpRequest, lines: list[Line]) -> Page:
    """The one asked for, or else the one that holds `entry`."""
    pages, entry = Paginator(lines, LINES_PER_PAGE), request.GET.get("entry", "")[:9]
    place = bisect_left(lines, int(entry), key=lambda line: line.entry) if entry.isdecimal() else 0
    return pages.get_page(request.GET.get("page", place // LINES_PER_PAGE + 1))
