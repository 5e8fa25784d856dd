"""The table's page, for a seat or for the team. Every button on it posts back to it."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.tables.bots import nudge
from designlab.tables.log import reading
from designlab.tables.next_table import next_screen
from designlab.web import access
from designlab.web.access import Level
from designlab.web.tables import buttons, offers
from designlab.web.tables.card_faces import said_plainly
from designlab.web.tables.following import follow
from designlab.web.tables.joining import take_over, taken_already
from designlab.web.tables.page import Page, faces_at
from designlab.web.tables.visitor import Visitor, visitor_at
from games.engine import ChanceNeeded

# The page's script sends this header, and gets back only what it redraws.
LIVE = "Table-Live"
# On an answer after which the page's stream must be opened again, with the new cookies and holder.
NEW_SESSION = "Table-New-Session"
# A stream puts a function under this key of its ASGI scope, to be given the page and its drawing.
ADMIT = "designlab.admit"

Arrival = Visitor | HttpResponse


@never_cache
@require_http_methods(["GET", "POST"])
def table(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    return _visit(request, partial(_of_the_team, request, slug, playtest_id))


@never_cache
@require_http_methods(["GET", "POST"])
def seat(request: HttpRequest, token: str) -> HttpResponse:
    return _visit(request, partial(_with_a_link, request, token))


@never_cache
@require_safe
def shared_screen(request: HttpRequest, token: str) -> HttpResponse:
    table = access.table_to_show(token)
    if onward := next_screen(table):
        return redirect("shared_screen", onward)
    return _draw(request, Visitor(table, None, is_host=False))


def _of_the_team(request: HttpRequest, slug: str, playtest_id: int) -> Arrival:
    try:
        table = access.table_for(request, slug, playtest_id, Level.VIEWER, or_host=True)
    except Http404:
        if request.POST.get("do") != "cancel":
            raise
        return _closed_already(request, slug, playtest_id)
    return visitor_at(request, table)


def _with_a_link(request: HttpRequest, token: str) -> Arrival:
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
    return visitor_at(request, link.table, link)


def _closed_already(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    if test := access.blind_test_of_lobby(request, slug, playtest_id):
        return redirect(test)
    game = access.game_for(request, slug, Level.READER)
    if access.can(request, game).edit:
        get_object_or_404(Playtest.with_binned, game=game, pk=playtest_id)
    return redirect(game)


def _visit(request: HttpRequest, arrive: Callable[[], Arrival]) -> HttpResponse:
    visitor = arrive()
    if (
        request.method != "POST"
        or offers.NARROW in request.POST
        or not isinstance(visitor, Visitor)
    ):
        return _draw(request, visitor)
    try:
        elsewhere = buttons.press(visitor, request.POST, request.FILES)
    except ChanceNeeded as needed:
        context = offers.chance_question(needed, request.POST)
        part = "#question" if LIVE in request.headers else ""
        context["faces"] = faces = faces_at(visitor, request.path)
        if faces and visitor.table.started_at:
            with reading(visitor.table) as game:
                context["faces"] = faces.under(game.rules)
        return render(request, f"tables/chance.html{part}", {"names": visitor.names, **context})
    except Refusal as refusal:
        reason = said_plainly(str(refusal), visitor.names, faces_at(visitor, request.path))
        if LIVE in request.headers:
            return HttpResponse(reason, status=409, content_type="text/plain")
        return _draw(request, visitor, reason)
    if elsewhere or LIVE not in request.headers:
        return redirect(elsewhere or request.path)
    # The press may have changed who they are at this table.
    return _draw(request, arrive())


def _draw(request: HttpRequest, visitor: Arrival, refusal: str = "") -> HttpResponse:
    if not isinstance(visitor, Visitor):
        return visitor
    nudge(visitor.table)
    page = Page(request, visitor, refusal)
    fragments = page.fragments()
    if admit := request.META.get("asgi.scope", {}).get(ADMIT):
        admit([page, fragments])
        return HttpResponse(status=204)
    live = mark_safe("".join(fragments))
    if LIVE in request.headers:
        # The retry of a numbered press changes nothing, but its first sending did.
        is_new = page.changed_session or "press" in request.POST
        return HttpResponse(live, headers={NEW_SESSION: "1"} if is_new else None)
    context = page.context | {"live": live}
    return render(request, "tables/table.html", context, status=409 if refusal else 200)
