"""The table's page, for a seat or for the team. Every button on it posts back to it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.tables.again import next_screen
from designlab.tables.bots import nudge
from designlab.web import access
from designlab.web.access import Level
from designlab.web.tables import buttons, offers, page
from designlab.web.tables.following import follow
from designlab.web.tables.joining import take_over, taken_already
from designlab.web.tables.visitor import Visitor, visitor_at
from games.engine import ChanceNeeded, with_names

# The page's script sends this header, and gets back only what it redraws.
LIVE = "Table-Live"


@never_cache
@require_http_methods(["GET", "POST"])
def table(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    try:
        table = access.table_for(request, slug, playtest_id, Level.VIEWER)
    except Http404:
        if request.POST.get("do") != "cancel":
            raise
        return _closed_already(request, slug, playtest_id)
    return _visit(request, visitor_at(request, table))


@never_cache
@require_http_methods(["GET", "POST"])
def seat(request: HttpRequest, token: str) -> HttpResponse:
    try:
        link = access.seat_link_for(token, or_unclaimed=True)
    except Http404:
        if taken := taken_already(request, token):
            return taken
        raise
    if not link.is_claimed:
        return take_over(request, link)
    if onward := follow(request, link.table, link):
        return redirect(onward[0])
    if link.table.finished_at and not access.remembered_seat(request, link.table):
        # The link may have been opened in another browser. The feedback form leads back to it.
        access.remember_seat(request, link)
    return _visit(request, visitor_at(request, link.table, link))


@never_cache
@require_safe
def shared_screen(request: HttpRequest, token: str) -> HttpResponse:
    table = access.table_to_show(token)
    if onward := next_screen(table):
        return redirect("shared_screen", onward)
    return _visit(request, Visitor(table, None, is_host=False))


def _closed_already(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    get_object_or_404(Playtest.with_binned, game=game, pk=playtest_id)
    return redirect(game)


def _visit(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if request.method != "POST":
        if any(seat.is_bot for seat in visitor.seats):
            nudge(visitor.table)
        return _draw(request, visitor)
    try:
        elsewhere = buttons.press(visitor, request.POST, request.FILES)
    except ChanceNeeded as needed:
        context = offers.chance_question(needed, request.POST)
        part = "#question" if LIVE in request.headers else ""
        return render(request, f"tables/chance.html{part}", {"names": visitor.names, **context})
    except Refusal as refusal:
        reason = with_names(str(refusal), visitor.names)
        if LIVE in request.headers:
            return HttpResponse(reason, status=409, content_type="text/plain")
        return _draw(request, visitor, reason)
    return redirect(elsewhere or request.path)


def _draw(request: HttpRequest, visitor: Visitor, refusal: str = "") -> HttpResponse:
    name = "tables/play.html" if visitor.table.started_at else "tables/lobby.html"
    draw = page.in_play if visitor.table.started_at else page.lobby
    context = draw(visitor, request.POST) | {"refusal": refusal, "screen_template": name}
    template = "tables/table.html#live" if LIVE in request.headers else "tables/table.html"
    return render(request, template, context, status=409 if refusal else 200)
