"""A group's shelf, each game on it, and how those were iterated."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs.games import create_game
from designlab.designs.versions.history import latest_of
from designlab.formats.spreadsheets.writing import write_csv
from designlab.groups.iterations import histories_of, history_rows, published_versions
from designlab.groups.logged_plays import plays_by
from designlab.groups.reference_games import add_reference_game
from designlab.groups.shelf import designers_in, games_to_shelve, shelf_of, shelve, take_off
from designlab.library.shelving import samples_to_shelve, shelve_sample
from designlab.pitch.covers import covers_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.downloads import offer_as_file
from designlab.web.forms import posted, refusals_on
from designlab.web.groups.forms import ShelveForm


@login_required
@require_safe
def shelf(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    entries = list(shelf_of(me.group))
    if me.group.archived_at:
        return render(request, "groups/archived.html", {"group": me.group, "entries": entries})
    versions, designers = published_versions(entries), designers_in(me.group)
    tiles = [(e, designers.get(e.game_id, []), latest_of(versions[e.game_id])) for e in entries]
    context = {
        "group": me.group,
        "members_games": [tile for tile in tiles if not tile[0].is_reference],
        "reference_games": [tile for tile in tiles if tile[0].is_reference],
        "has_own": any(me in team for _, team, _ in tiles),
        "covers": covers_of(entry.game for entry in entries),
    }
    return render(request, "groups/shelf.html", context)


@login_required
@require_safe
def shelved_game(request: HttpRequest, group_id: int, entry_id: int) -> HttpResponse:
    me, entry = access.shelved_game_for(request, group_id, entry_id)
    (history,) = histories_of(me.group, [entry])
    context = {
        "group": me.group,
        "entry": entry,
        "game": entry.game,
        "designers": history.designers,
        "latest": history.latest,
        "history": history if me.is_organiser else None,
        "plays": plays_by(me, entry),
        "may_take_off": access.may_take_off(request, me, entry),
        "covers": covers_of([entry.game]),
    }
    return render(request, "groups/game.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def add_own_game(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    games = games_to_shelve(me)
    form = ShelveForm(posted(request), games, title_label="Title of a new game")
    if form.is_valid():
        with refusals_on(form):
            game = form.cleaned_data["game"] or create_game(me.user, form.cleaned_data["title"])
            entry = shelve(me, game)
            messages.success(request, f"{game} is on the shelf.")
            return redirect(entry)
    offered = games.exclude(pk__in=shelf_of(me.group).values("game"))
    return render(request, "groups/add.html", {"group": me.group, "form": form, "games": offered})


@login_required
@require_http_methods(["GET", "POST"])
def add_reference(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, organiser=True)
    samples = samples_to_shelve()
    form = ShelveForm(posted(request), samples, title_label="Title of any other game")
    if form.is_valid():
        with refusals_on(form):
            sample, title = form.cleaned_data["game"], form.cleaned_data["title"]
            entry = shelve_sample(me, sample) if sample else add_reference_game(me, title)
            messages.success(request, f"{entry} is on the shelf.")
            return redirect(me.group)
    copied = shelf_of(me.group).filter(is_groups_own=True, game__copied_from__isnull=False)
    offered = samples.exclude(pk__in=copied.values("game__copied_from"))
    context = {"group": me.group, "form": form, "games": offered}
    return render(request, "groups/add_reference.html", context)


@login_required
@require_POST
def take_game_off(request: HttpRequest, group_id: int, entry_id: int) -> HttpResponse:
    entry = access.entry_to_take_off(request, group_id, entry_id)
    take_off(entry)
    messages.success(request, f"{entry} is off the shelf. It keeps its reviews and playtests.")
    return redirect("group", group_id)


@require_POST
def withdraw_game(request: HttpRequest, slug: str, entry_id: int) -> HttpResponse:
    """From the game's side, since not every owner need be in the group."""
    game = access.game_for(request, slug, Level.OWNER)
    entry = get_object_or_404(game.shelf_entries, pk=entry_id)
    take_off(entry)
    messages.success(request, f"{game} is off the shelf of {entry.group}.")
    return redirect("sharing", slug)


@login_required
@require_safe
def progress(request: HttpRequest, group_id: int, as_file: bool = False) -> HttpResponse:
    group = access.group_with_shelf_for(request, group_id, organiser=True)
    histories = histories_of(group, list(shelf_of(group).filter(is_reference=False)))
    if not as_file:
        return render(request, "groups/progress.html", {"group": group, "histories": histories})
    response = HttpResponse(write_csv(history_rows(histories)), "text/csv; charset=utf-8")
    offer_as_file(response, f"{group} versions.csv")
    return response
