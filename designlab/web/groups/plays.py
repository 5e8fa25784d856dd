"""Logging a play of a shelved game, and starting a table on it, from outside its team.

The forms are the team's own, without anything that the notebook would suggest.
"""

from functools import partial
from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs.models import Version
from designlab.designs.versions.history import latest_of, versions_of
from designlab.errors import Refusal
from designlab.groups import logged_plays
from designlab.groups.members import members_of
from designlab.groups.models import ShelfEntry, ShelfPlay
from designlab.groups.plays import open_shelf_table
from designlab.web import access
from designlab.web.edits import Value
from designlab.web.forms import posted, refusals_on
from designlab.web.playtests import prefill
from designlab.web.playtests.form_parts import Winners
from designlab.web.playtests.forms import SEAT_PARTS, PlaytestForm
from designlab.web.playtests.seat_rows import rearranged, with_names
from designlab.web.tables.start import StartForm, open_as_asked

# The stored values that a member is shown, by the whole name of their field or by its start.
SHOWN = {*PlaytestForm.base_fields, "rows"}
SHOWN_BY_START = tuple(f"{part}_" for part in (*SEAT_PARTS, "option"))


@login_required
@require_http_methods(["GET", "POST"])
def start_table(request: HttpRequest, group_id: int, entry_id: int) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    asked = request.POST if request.method == "POST" else request.GET
    versions = versions_of(entry.game)
    version = _version_asked(request, entry, asked.get("version", "")) or latest_of(versions)
    form = StartForm(posted(request), asked, versions, version)
    if form.is_valid():
        with refusals_on(form):
            opener = partial(open_shelf_table, entry, me, version=version)
            return redirect(open_as_asked(request, form, me.name, opener))
    context = {"game": entry.game, "version": version, "form": form}
    return render(request, "tables/start.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def log_play(request: HttpRequest, group_id: int, entry_id: int) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    versions = versions_of(entry.game)
    latest = latest_of(versions)
    fresh = {
        "version": str(latest.pk) if latest else "",
        "date": timezone.localdate().isoformat(),
        "winners": Winners.HIGHEST.value,
        "sending": str(uuid4()),
    }
    form = _form(request, versions, with_names(fresh, [me.name], at_least=prefill.BLANK_SEATS))
    if form.is_valid():
        with refusals_on(form):
            sending = form.cleaned_data["sending"]
            play = logged_plays.log_shelf_play(entry, me, form.entry(), sending)
            messages.success(request, "Logged. It is in the game's notebook, under your name.")
            return redirect("shelf_play", group_id, entry_id, play.playtest_id)
    return _form_page(request, entry, form)


@login_required
@require_safe
def own_play(request: HttpRequest, group_id: int, entry_id: int, playtest_id: int) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    play = access.own_play_for(me, entry, playtest_id)
    seats = play.playtest.seats.select_related("tester")
    context = {
        "group": me.group,
        "entry": entry,
        "playtest": play.playtest,
        "seats": [(seat, logged_plays.name_shown(play, seat)) for seat in seats],
        "notes": logged_plays.notes_shown(play),
        "may_take_back": logged_plays.may_take_back(play.playtest),
    }
    return render(request, "groups/play.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def correct_play(
    request: HttpRequest, group_id: int, entry_id: int, playtest_id: int
) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    play = access.own_play_for(me, entry, playtest_id)
    shown = _values_shown(play)
    form = _form(request, versions_of(entry.game), prefill.as_opened(shown), play, shown)
    form.has_fixed_seats = logged_plays.has_fixed_seats(play.playtest)
    if form.is_valid():
        with refusals_on(form):
            logged_plays.correct_shelf_play(play, form.entry(), form.seen())
            messages.success(request, "Saved.")
            return redirect("shelf_play", group_id, entry_id, playtest_id)
    return _form_page(request, entry, form)


@login_required
@require_POST
def take_back(request: HttpRequest, group_id: int, entry_id: int, playtest_id: int) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    logged_plays.take_back_play(access.own_play_for(me, entry, playtest_id))
    messages.success(request, "That play no longer counts. The game's team can restore it.")
    return redirect(entry)


def _version_asked(request: HttpRequest, entry: ShelfEntry, ref: str) -> Version | None:
    version = access.version_for(request, entry.game, ref) if ref else None
    if version and version.is_draft:
        raise Refusal("Only published versions can be played from a shelf.")
    return version


def _values_shown(play: ShelfPlay) -> dict[str, Value]:
    stored = prefill.stored_values(play.playtest)
    values = {k: v for k, v in stored.items() if k in SHOWN or k.startswith(SHOWN_BY_START)}
    for seat in play.playtest.seats.select_related("tester"):
        values[f"name_s{seat.pk}"] = logged_plays.name_shown(play, seat)
    return values | {"notes": logged_plays.notes_shown(play)}


def _form(
    request: HttpRequest,
    versions: list[Version],
    offered: dict[str, str],
    play: ShelfPlay | None = None,
    shown: dict[str, Value] | None = None,
) -> PlaytestForm:
    """A button that only rearranges the form shows it again as typed, and checks nothing."""
    typed = request.POST.dict() if request.method == "POST" else offered
    if change := typed.get("change"):
        typed = rearranged(typed, change, ())
    check = request.method == "POST" and not change
    return PlaytestForm(typed, versions, play.playtest if play else None, check=check, now=shown)


def _form_page(request: HttpRequest, entry: ShelfEntry, form: PlaytestForm) -> HttpResponse:
    context = {
        "game": entry.game,
        "entry": entry,
        "form": form,
        "playtest": form.playtest,
        "testers": members_of(entry.group),
    }
    return render(request, "playtests/log.html", context)
