"""How far a visitor may go in a game. Every other rule rests on this."""

from enum import IntEnum
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from designlab.designs.models import Game, Membership, Role
from designlab.groups.shelf import shelved_for
from designlab.web.access.accounts import is_site_host

SHARE_TOKENS = "share_tokens"


class Level(IntEnum):
    NONE = 0
    # Published versions only: what a public, link-shared or shelved game shows.
    READER = 1
    # Drafts, notes, playtests and responses too: what a sample shows to everyone.
    VIEWER = 2
    EDITOR = 3
    OWNER = 4


LEVEL_OF_ROLE: dict[str, Level] = {
    Role.VIEWER: Level.VIEWER,
    Role.EDITOR: Level.EDITOR,
    Role.OWNER: Level.OWNER,
}


class Permissions(NamedTuple):
    """What a visitor may do with one game."""

    view_notebook: bool
    edit: bool
    manage: bool

    @classmethod
    def at(cls, level: Level) -> "Permissions":
        return cls(level >= Level.VIEWER, level >= Level.EDITOR, level >= Level.OWNER)


def require(request: HttpRequest, game: Game, need: Level) -> None:
    level = level_of(request, game)
    if level < need and level <= Level.READER:
        raise Http404
    if level < need:
        if game.is_sample:
            raise PermissionDenied("Samples are read-only. Copy this one to change it.")
        raise PermissionDenied(f"Only {need.name.lower()}s of this game can do that.")
    vars(request)["_page_level"] = level


def level_of(request: HttpRequest, game: Game) -> Level:
    known: dict[int, Level] = vars(request).setdefault("_levels", {})
    if game.pk not in known:
        known[game.pk] = _work_out_level(request, game)
    return known[game.pk]


def role_in(game: Game, user_id: int) -> str | None:
    return Membership.objects.filter(game=game, user=user_id).values_list("role", flat=True).first()


def _work_out_level(request: HttpRequest, game: Game) -> Level:
    if game.binned_at:
        return Level.NONE
    if game.is_sample:
        return Level.VIEWER
    user = request.user
    if user.is_authenticated and (role := role_in(game, user.pk)):
        return LEVEL_OF_ROLE[role]
    has_link = game.share_token in request.session.get(SHARE_TOKENS, ())
    if game.visibility == Game.Visibility.PUBLIC or (
        game.visibility == Game.Visibility.LINK and has_link
    ):
        return Level.READER
    if user.is_authenticated and shelved_for(user.pk).filter(game=game).exists():
        return Level.READER
    return Level.NONE


def can(request: HttpRequest, game: Game) -> Permissions:
    return Permissions.at(level_of(request, game))


def is_on_team(request: HttpRequest, game: Game) -> bool:
    """Everyone may view a sample, so viewing does not make a team."""
    return can(request, game).view_notebook and not game.is_sample


def permissions(request: HttpRequest) -> dict[str, object]:
    """Gives templates `is_site_host`, and `can` and `me` for the view's game and group."""
    return {
        "can": Permissions.at(vars(request).get("_page_level", Level.NONE)),
        "me": vars(request).get("_page_member"),
        # Only a template that asks pays for loading the user.
        "is_site_host": lambda: is_site_host(request),
    }
