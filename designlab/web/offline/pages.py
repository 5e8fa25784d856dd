"""The pages that a device keeps. Each is an ordinary page too, for a device that has no copy."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designlab.accounts.models import User
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_version, newest_draft
from designlab.offline.marks import games_kept_offline, set_kept_offline
from designlab.printing.decks import printed_lists
from designlab.printing.setup import setup_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.faces import face_html, pictures_at
from designlab.web.playtests.editing import blank_log

CARDS_A_PAGE = 200


def versions_kept(game: Game) -> list[Version]:
    """The first is the one that the Rules and Cards tabs open."""
    return [version for version in (newest_draft(game), latest_version(game)) if version]


def render_copy(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """It leaves the messages for a live page: here they would be shown for as long as the copy."""
    return render(request, f"offline/{name}.html", context | {"is_copy": True, "messages": ()})


@require_POST
def mark(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    set_kept_offline(access.signed_in(request), game, "keep" in request.POST)
    return redirect(reverse("game", args=[slug], fragment="offline"))


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Also shown in place of any page that cannot be reached."""
    games = games_kept_offline(request.user) if isinstance(request.user, User) else ()
    return render_copy(request, "home", {"games": games})


@never_cache
@require_safe
def game(request: HttpRequest, slug: str) -> HttpResponse:
    return render_copy(request, "game", _about(access.game_for(request, slug, Level.VIEWER)))


@never_cache
@require_safe
def rules(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    version = access.version_for(request, game, ref)
    return render_copy(request, "rules", _about(game) | {"version": version})


@never_cache
@require_safe
def cards(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    version = access.version_for(request, game, ref)
    printed = [
        (card_list.name, card)
        for card_list, _, deck in printed_lists(version, setup_of(game).looks)
        for card in deck.cards
    ]
    page = Paginator(printed, CARDS_A_PAGE).get_page(request.GET.get("page"))
    pictures = pictures_at("attachment", slug)
    faces = [
        {"list": name, "card": card, "face": face_html(card.face, pictures)} for name, card in page
    ]
    context = {"version": version, "page": page, "faces": faces}
    return render_copy(request, "cards", _about(game) | context)


@never_cache
@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    return render_copy(request, "log", _about(game) | blank_log(request, game))


def _about(game: Game) -> dict[str, Any]:
    kept = versions_kept(game)
    return {"game": game, "kept": kept, "version": next(iter(kept), None)}
