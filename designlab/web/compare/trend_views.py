from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from designlab.analysis.measures import labels_of
from designlab.analysis.panels import folded
from designlab.analysis.plays import Filters, evidence_for
from designlab.analysis.trend import bot_trend, branch_ends, grid_of, people_trend, trend_sides
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.simulations.starting import cancel_simulations, start_simulation
from designlab.web import access
from designlab.web.access import Level
from designlab.web.compare.choices import asked_bots, filter_form, players_from

# More columns than this cannot be told apart, even on a wide screen.
VERSIONS_PER_PAGE = 30


@require_safe
def trend(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    versions = versions_of(game)
    end = _asked_end(request, game, versions)
    sides = trend_sides(versions, end)
    bots = bot_trend(sides, asked_bots(request))
    context: dict[str, Any] = {"game": game, "bots": bots, "bot_trend": bots}
    context["bot_panels"] = folded(bots.panels() if bots else [])
    if "HX-Request" in request.headers:
        return render(request, "compare/_bot_trend_update.html", context)
    form = filter_form(request, game)
    labels = labels_of(*(side.versions[0] for side in sides[-1:]))
    page = Paginator(sides[::-1], VERSIONS_PER_PAGE, orphans=5).get_page(request.GET.get("page"))
    sides = list(page)[::-1]
    charted = partial(evidence_for, game, sides, only_values=True)
    everything = charted(Filters())
    found = charted(form.filters) if form.filters else everything
    context |= folded(people_trend(found, labels))
    context |= {"end": end, "branch_ends": branch_ends(versions)}
    context |= {"filter_form": form, "page": page, "grid": grid_of(sides, everything, bots)}
    return render(request, "compare/trend.html", context)


@require_POST
def simulate_versions(request: HttpRequest, slug: str) -> HttpResponse:
    """Start the bots on every version that they can play, or cancel that."""
    game = access.game_for(request, slug, Level.EDITOR)
    typed = request.POST.get("players", "")
    versions = versions_of(game)
    end = _asked_end(request, game, versions)
    bots = bot_trend(trend_sides(versions, end), typed)
    line = {"to": end.ref} if end else {}
    try:
        if not bots:
            raise Refusal("Bots cannot play any version: none has a referee that knows its rules.")
        with transaction.atomic():
            if "cancel" in request.POST:
                cancel_simulations(game, [one for _, one in bots.simulations if one])
            else:
                for version in bots.stored:
                    start_simulation(version, players_from(typed))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(reverse("trend", args=[slug], query=line))
    query = line | {"bots": str(bots.players)}
    return redirect(reverse("trend", args=[slug], query=query, fragment="bots"))


def _asked_end(request: HttpRequest, game: Game, versions: list[Version]) -> Version | None:
    """The version that the charts lead up to, if they are not to follow the main line."""
    if not (ref := request.GET.get("to")):
        return None
    if (end := access.version_for(request, game, ref)) not in versions:
        raise Http404
    return versions[versions.index(end)]
