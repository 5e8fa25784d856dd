"""A game's testers: who they are, and renaming, merging or erasing one."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.library.erasure import erase_tester, traces_of
from designlab.playtests import listing
from designlab.playtests.feedback.tags import with_tags
from designlab.playtests.testers import roster
from designlab.playtests.testers.register import testers_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.playtests.summaries import outcome_of
from designlab.web.testers.forms import MergeForm, NamesForm

TESTERS_PER_PAGE = 100
DUPLICATES_SHOWN = 8
NEWEST_SHOWN = 20


@require_safe
def testers(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    turnouts = roster.turnouts_of(game)
    context = {
        "game": game,
        "page": Paginator(turnouts, TESTERS_PER_PAGE).get_page(request.GET.get("page")),
        "duplicates": list(islice(roster.likely_duplicates(turnouts), DUPLICATES_SHOWN)),
    }
    return render(request, "testers/list.html", context)


@require_safe
def tester(request: HttpRequest, slug: str, tester_id: int) -> HttpResponse:
    game, tester = access.tester_for(request, slug, tester_id, Level.VIEWER)
    played = listing.newest_playtests(game).filter(pk__in=tester.seats.values("playtest"))
    answered = with_tags(listing.newest_responses(game).filter(tester=tester))
    plays, responses = (Paginator(found, NEWEST_SHOWN) for found in (played, answered))
    page = max(plays, responses, key=lambda pages: pages.count).get_page(request.GET.get("page"))
    shown = slice(NEWEST_SHOWN * (page.number - 1), NEWEST_SHOWN * page.number)
    context = {
        "game": game,
        "tester": tester,
        "page": page,
        "plays": plays.count,
        "rows": [(playtest, outcome_of(playtest)) for playtest in played[shown]],
        "response_count": responses.count,
        "responses": answered[shown],
    }
    return render(request, "testers/tester.html", context)


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest, slug: str, tester_id: int) -> HttpResponse:
    game, tester = access.tester_for(request, slug, tester_id, Level.OWNER)
    games = roster.games_owned_by(access.signed_in(request))
    form = NamesForm(posted(request), initial={"name": tester.name, "aliases": tester.aliases})
    if form.is_valid():
        name, aliases = form.cleaned_data["name"], form.cleaned_data["aliases"].splitlines()
        with refusals_on(form):
            return redirect("tester", slug, roster.rename_tester(tester, games, name, aliases).pk)
    tested = roster.games_tested(tester, games)
    context = {"game": game, "tester": tester, "form": form, "games": tested}
    return render(request, "testers/rename.html", context)


@require_http_methods(["GET", "POST"])
def merge(request: HttpRequest, slug: str, tester_id: int) -> HttpResponse:
    """The other tester is chosen in the address. Its page then says what a post would do."""
    game, tester = access.tester_for(request, slug, tester_id, Level.OWNER)
    games = roster.games_owned_by(access.signed_in(request))
    form = MergeForm(request.GET or posted(request), game, tester)
    context: dict[str, Any] = {"game": game, "tester": tester, "form": form}
    if form.is_valid():
        kept = form.cleaned_data["into"]
        if request.method == "POST":
            duplicate, kept = (kept, tester) if "swap" in request.POST else (tester, kept)
            kept = roster.merge_testers(duplicate, kept, games)
            messages.success(request, f"Merged into {kept}.")
            return redirect("tester", slug, kept.pk)
        context["kept"] = kept
        context["together"] = roster.played_together(tester, kept, games)
        context["games"] = roster.games_tested(tester, games) | roster.games_tested(kept, games)
    return render(request, "testers/merge.html", context)


@require_http_methods(["GET", "POST"])
def erase(request: HttpRequest, slug: str, tester_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    if request.method == "POST" and not testers_of(game).filter(pk=tester_id).exists():
        messages.info(request, "That tester has already been erased, or merged with another.")
        return redirect("testers", slug)
    game, tester = access.tester_for(request, slug, tester_id, Level.OWNER)
    user = access.signed_in(request)
    if request.method == "POST":
        photos = {
            int(pk) for pk in request.POST.getlist("photo") if pk.isdecimal() and len(pk) < 19
        }
        shown = request.POST["shown"].split() if "shown" in request.POST else None
        mentions = set(request.POST.getlist("mention"))
        erase_tester(tester, user, mention_keys=mentions, photo_ids=photos, shown=shown)
        messages.success(request, "That tester has been erased.")
        return redirect("testers", slug)
    context = {"game": game, "tester": tester, "traces": traces_of(tester, user)}
    return render(request, "testers/erase.html", context)
