"""A feedback form that testers fill in one after another, on the designer's own phone."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.designs.models import Game
from designlab.offline.deliveries import delivered_address
from designlab.playtests.feedback.answering import record_once
from designlab.playtests.feedback.link_subjects import occasion_at
from designlab.playtests.feedback.links import game_link
from designlab.playtests.models import Playtest
from designlab.web import access
from designlab.web.access import Level
from designlab.web.feedback.forms import ResponseForm
from designlab.web.feedback.shown import unseal
from designlab.web.forms import posted, refusals_on
from designlab.web.offline.entries import entered_on
from designlab.web.offline.pages import render_copy


@never_cache
@require_http_methods(["GET", "POST"])
def pass_round(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    link = game_link(game)
    occasion = unseal(link, request.POST.get("shown", "")) or occasion_at(link, None)
    if playtest := _play_logged_as(game, request.POST.get("play", "")):
        occasion = occasion._replace(playtest=playtest, version=playtest.version)
    # With no playtest the form offers no seats, which the kept page could not know.
    form = ResponseForm(posted(request), occasion._replace(playtest=None))
    if form.is_valid():
        with refusals_on(form):
            sender = form.sender()._replace(date=entered_on(request))
            record_once(occasion, form.answers(), form.cleaned_data["sending"], sender)
            return redirect(f"{request.path}?next")
    context = occasion._asdict() | {"game": game, "form": form, "shows_names": True}
    return render_copy(request, "pass_round", context)


def _play_logged_as(game: Game, entry: str) -> Playtest | None:
    """The phone knows a play that it logged only by the entry that carried it."""
    with suppress(ValueError):
        if route := is_valid_path(delivered_address(UUID(entry))):
            return game.playtests.filter(pk=route.kwargs.get("playtest_id", 0)).first()
    return None
