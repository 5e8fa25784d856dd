from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.lookup import find_binned_version, find_version
from designlab.designs.models import Game
from designlab.designs.versions.past_versions import (
    add_past_version,
    finish_filling_in,
    start_filling_in,
)
from designlab.playtests.log.recording import move_playtest
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.versions.forms import PastVersionForm
from designlab.web.versions.turns import in_turn


@require_http_methods(["GET", "POST"])
def add(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    form = PastVersionForm(posted(request), game)
    if form.is_valid():
        playtests = [form.movable[pk] for pk in form.cleaned_data.pop("playtests", ())]
        with refusals_on(form):
            version = add_past_version(game, **form.cleaned_data)
            for playtest in playtests:
                move_playtest(playtest, version)
            return redirect(version)
    return render(request, "versions/past.html", {"game": game, "form": form})


@require_POST
def fill_in(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    """For a version, begins the draft that fills it in. For that draft, finishes."""
    game = access.game_for(request, slug, Level.EDITOR)
    with in_turn(request, game):
        if (into := request.POST.get("into")) and _is_gone(game, ref):
            filled = access.version_for(request, game, into)
            messages.info(request, f"That draft was already saved into {filled}, or deleted.")
            return redirect(filled)
        version = access.version_for(request, game, ref)
        if not version.is_draft:
            return redirect(start_filling_in(version))
        filled = finish_filling_in(version)
    messages.success(request, f"{filled} is filled in.")
    return redirect(filled)


def _is_gone(game: Game, ref: str) -> bool:
    return not (find_version(game, ref) or find_binned_version(game, ref))
