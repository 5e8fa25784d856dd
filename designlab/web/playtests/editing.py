"""Logging, correcting and deleting playtests."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.playtests import listing
from designlab.playtests.log import by_hand
from designlab.playtests.log.own_measures import add_measure, measures_to_ask
from designlab.playtests.models import OwnMeasure, Playtest
from designlab.playtests.testers.register import testers_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import refusals_on
from designlab.web.playtests import prefill
from designlab.web.playtests.form_parts import Habits
from designlab.web.playtests.forms import PlaytestForm
from designlab.web.playtests.seat_rows import rearranged, with_teams


@require_http_methods(["GET", "POST"])
def log_playtest(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    typed = request.POST.dict() if request.method == "POST" else _offered(request, game)
    form = _form(request, game, typed)
    if form.is_valid():
        with refusals_on(form):
            playtest = by_hand.log_playtest(game, form.entry(), form.cleaned_data["sending"])
            messages.success(request, f"Logged: {playtest}.")
            return redirect(playtest)
    return _page(request, game, form)


@require_http_methods(["GET", "POST"])
def edit_playtest(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    typed = request.POST.dict() if request.method == "POST" else prefill.as_stored(playtest)
    form = _form(request, playtest.game, typed, playtest)
    if form.is_valid():
        with refusals_on(form):
            by_hand.correct_playtest(playtest, form.entry(), form.seen())
            messages.success(request, "Saved.")
            return redirect(playtest)
    return _page(request, playtest.game, form)


@require_POST
def bin_playtest(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    # Someone else may have just done the same.
    playtest = get_object_or_404(Playtest.with_binned, game=game, pk=playtest_id)
    if not playtest.binned_at:
        playtest.move_to_bin()
    messages.success(request, f"Moved to the bin, with its responses: {playtest}.")
    return redirect("playtests", slug)


def _offered(request: HttpRequest, game: Game) -> dict[str, str]:
    again, ref = request.GET.get("again", ""), request.GET.get("version")
    if again.isdecimal() and len(again) < 19:
        return prefill.again(access.playtest_for(request, game.slug, int(again), Level.EDITOR))
    return prefill.fresh(game, access.version_for(request, game, ref) if ref else None)


def _form(
    request: HttpRequest, game: Game, typed: dict[str, str], playtest: Playtest | None = None
) -> PlaytestForm:
    """A button that only rearranges the form shows it again as typed, and checks nothing."""
    versions = [v for v in access.versions_for(request, game) if not v.fills_parent]
    if playtest and playtest.version and playtest.version not in versions:
        versions.insert(0, playtest.version)
    change = typed.get("change")
    if change == "measure":
        typed = _with_new_measure(game, typed)
    elif change == "same" and (last := listing.last_with_names(game)):
        typed = with_teams(
            rearranged(typed, change, listing.names_at(last)), listing.teams_at(last)
        )
    elif change:
        typed = rearranged(typed, change, ())
    habits = Habits(
        measures_to_ask(game, playtest),
        teams=listing.seat_words(game, "team", besides=playtest),
        roles=listing.seat_words(game, "role", besides=playtest),
    )
    check = request.method == "POST" and not change
    return PlaytestForm(typed, versions, playtest, check=check, habits=habits)


def _with_new_measure(game: Game, typed: dict[str, str]) -> dict[str, str]:
    try:
        add_measure(game, typed.get("measure_name", ""), typed.get("measure_kind", ""))
    except Refusal as refusal:
        return typed | {"measure_error": str(refusal)}
    return typed | {"measure_name": ""}


def _page(request: HttpRequest, game: Game, form: PlaytestForm) -> HttpResponse:
    context = {
        "game": game,
        "form": form,
        "playtest": form.playtest,
        "testers": testers_of(game),
        "measure_kinds": OwnMeasure.Kind.choices,
        "last_group": [] if form.playtest else [n for n in listing.last_group(game) if n],
    }
    return render(request, "playtests/log.html", context)
