"""Logging, correcting and deleting playtests."""

from contextlib import suppress
from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.playtests import listing
from designlab.playtests.log import by_hand
from designlab.playtests.log.own_measures import add_measure, measures_to_ask
from designlab.playtests.log.photos import add_photos
from designlab.playtests.models import OwnMeasure, Playtest
from designlab.playtests.testers.register import testers_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import refusals_on
from designlab.web.playtests import prefill
from designlab.web.playtests.afterwards import PhotosForm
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
            _check_version_is_as_shown(request, form)
            playtest = by_hand.log_playtest(game, form.entry(), form.cleaned_data["sending"])
            add_photos(playtest, _photos_in(request), access.signed_in(request))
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


def blank_log(request: HttpRequest, game: Game) -> dict[str, object]:
    """What `playtests/_log_form.html` needs, on a page other than its own."""
    form = _form(request, game, prefill.fresh(game, None))
    return _context(game, form) | {"action": reverse("log_playtest", args=[game.slug])}


def _check_version_is_as_shown(request: HttpRequest, form: PlaytestForm) -> None:
    """Logging freezes a draft as it is now, and a page may have been drawn weeks ago."""
    version = form.cleaned_data["version"]
    with suppress(ValueError, TypeError):
        if version and version.edited_at > datetime.fromisoformat(request.POST.get("drawn", "")):
            raise Refusal(
                f"{version.name_in_list} was edited after this form was opened, so it may not be "
                "what was played. Check the version, and save again.",
                field="version",
            )


def _photos_in(request: HttpRequest) -> list[tuple[str, bytes]]:
    form = PhotosForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Refusal(str(form.errors["photos"][0]))
    photos: list[tuple[str, bytes]] = form.cleaned_data["photos"]
    return photos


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
    return render(request, "playtests/log.html", _context(game, form))


def _context(game: Game, form: PlaytestForm) -> dict[str, object]:
    last = None if form.playtest else listing.last_with_names(game)
    names = listing.names_at(last) if last else []
    return {
        "game": game,
        "form": form,
        "playtest": form.playtest,
        "testers": testers_of(game),
        "measure_kinds": OwnMeasure.Kind.choices,
        "last_group": last and {"names": names, "teams": listing.teams_at(last)},
        "last_names": list(filter(None, names)),
    }
