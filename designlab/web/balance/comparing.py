"""Compare's part on balance: which findings a change removed or brought."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designlab.analysis.balance_pairs import watched_pair
from designlab.errors import Refusal
from designlab.simulations.balance_reports import reports_of, start_report
from designlab.simulations.balance_runs import stop
from designlab.web import access
from designlab.web.access import Level
from designlab.web.compare.choices import asked_bots, players_from
from designlab.web.compare.pairs import pair_for


@never_cache
@require_safe
def changes(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    if not (pair := pair_for(request, game)):
        raise Http404
    context = {"game": game, "balance": watched_pair(pair, asked_bots(request))}
    return render(request, "balance/_changes.html", context)


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    """Start the bots on both sides, or stop them."""
    game = access.game_for(request, slug, Level.EDITOR)
    if not (pair := pair_for(request, game)):
        raise Http404
    try:
        players = players_from(request.POST.get("players", ""))
        with transaction.atomic():
            for version in (pair.a, pair.b):
                if "stop" not in request.POST:
                    start_report(version, players)
                elif report := reports_of(version).filter(players=players).first():
                    stop(report)
        part = "balance"
    except Refusal as refusal:
        messages.error(request, str(refusal))
        part = None
    return redirect(reverse("compare", args=[slug], query=request.GET, fragment=part))
