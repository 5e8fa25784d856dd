from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.designs.binning import outside_bin
from designlab.designs.box_facts import box_facts
from designlab.designs.games import create_game, save_details
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_of
from designlab.errors import Refusal
from designlab.pitch.covers import covers_of, remove_cover, set_cover, uploaded_cover
from designlab.pitch.models import PitchPage
from designlab.pitch.record import overview_figures
from designlab.playtests.feedback.bookmarks import read_up_to
from designlab.playtests.listing import newest_responses
from designlab.playtests.log.progress import untested_changes
from designlab.playtests.models import Answer, Response
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.games.forms import CoverForm, DetailsForm, NewGameForm
from designlab.web.versions.turns import in_turn


@login_required
@require_http_methods(["GET", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(create_game(access.signed_in(request), **form.cleaned_data))
    return render(request, "games/new.html", {"form": form})


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    versions = access.versions_for(request, game)
    context: dict[str, Any] = {"game": game, "versions": versions, "latest": latest_of(versions)}
    is_inside = access.can(request, game).view_notebook
    context["covers"] = covers_of([game], drafts=is_inside)
    context["has_box_facts"] = bool(box_facts(game))
    context["figures"] = overview_figures(game, versions, with_testing=is_inside)
    if is_inside:
        context |= _where_i_left_off(game, versions)
        if access.is_on_team(request, game):
            seen = read_up_to(game, access.signed_in(request))
            context["unread"] = newest_responses(game).filter(pk__gt=seen).count()
    return render(request, "games/overview.html", context)


def _where_i_left_off(game: Game, versions: list[Version]) -> dict[str, Any]:
    worded = Answer.objects.exclude(text="")
    # Sorting a few responses' answers is much quicker than sorting them all.
    responses = game.responses.filter(
        Exists(worded.filter(response=OuterRef("pk"))), outside_bin(Response)
    )
    words = worded.filter(response__in=responses.order_by("-id").values("id")[:4])
    return {
        "drafts": [version for version in versions if version.is_draft],
        "has_pitch_link": PitchPage.objects.filter(game=game).exclude(token="").exists(),
        "untested": untested_changes(game, versions),
        "playtests": game.playtests.select_related("version").order_by("-created_at")[:3],
        "words": words.select_related("response__tester", "response__version").order_by("-id")[:4],
    }


@require_http_methods(["GET", "POST"])
def details(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    with in_turn(request, game):
        # A second copy, so that a refused title does not show in the page's heading.
        form = DetailsForm(posted(request), instance=Game.with_binned.get(pk=game.pk))
        if form.is_valid():
            save_details(form.instance)
            messages.success(request, "Saved.")
            return _done_with(request, game)
    return render(request, "games/details.html", {"game": game, "form": form})


@require_http_methods(["GET", "POST"])
def cover(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    if "remove" in request.POST:
        remove_cover(game)
        return _done_with(request, game)
    form = CoverForm(posted(request), request.FILES or None)
    if form.is_valid():
        upload = form.cleaned_data["picture"]
        try:
            set_cover(game, upload.read(), upload.name, access.signed_in(request))
            return _done_with(request, game)
        except Refusal as refusal:
            form.add_error("picture", str(refusal))
    context = {
        "game": game,
        "form": form,
        "covers": covers_of([game], drafts=True),
        "has_photo": bool(uploaded_cover(game)),
    }
    return render(request, "games/cover.html", context)


def _done_with(request: HttpRequest, game: Game) -> HttpResponse:
    return redirect("edit_pitch", game.slug) if "pitch" in request.GET else redirect(game)
