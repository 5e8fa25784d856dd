"""Games, their teams and share links, and what a search may look in."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.accounts.models import User
from designlab.designs.games import games_of
from designlab.designs.models import Game, Membership, TeamInvitation
from designlab.groups.shelf import shelved_for
from designlab.library.search import Scope
from designlab.web.access.accounts import require_site_host
from designlab.web.access.levels import LEVEL_OF_ROLE, SHARE_TOKENS, Level, require, role_in


def game_for(request: HttpRequest, slug: str, need: Level, *, or_binned: bool = False) -> Game:
    """Only its team finds one in the bin, or is told why a post to it did nothing."""
    game = get_object_or_404(Game.with_binned, slug=slug)
    if game.binned_at and (role := role_in(game, request.user.pk or 0)):
        if or_binned and LEVEL_OF_ROLE[role] >= need:
            return game
        if request.method == "POST":
            raise PermissionDenied(f"{game} is in the bin. An owner can restore it from there.")
    require(request, game, need)
    return game


def game_to_play(request: HttpRequest, slug: str) -> Game:
    """Anyone may start a table of a sample, because they play their own copy."""
    game = game_for(request, slug, Level.VIEWER)
    if not game.is_sample:
        require(request, game, Level.EDITOR)
    return game


def example_to_remove(request: HttpRequest, slug: str) -> Game:
    game = get_object_or_404(Game, slug=slug, is_sample=True, is_example=True)
    require_site_host(request, to="remove the example data")
    return game


def membership_for(game: Game, membership_id: int) -> Membership | None:
    """None for one that has been removed."""
    membership = Membership.objects.select_related("user").filter(pk=membership_id).first()
    if membership and membership.game_id != game.pk:
        raise Http404
    return membership


def may_see_link(request: HttpRequest, invitation: TeamInvitation) -> bool:
    """Of a game's owners, only its inviter, where that is known."""
    return invitation.inviter_id in (None, request.user.pk)


def open_share_link(request: HttpRequest, token: str) -> Game:
    shared = Game.objects.exclude(visibility=Game.Visibility.PRIVATE)
    game = get_object_or_404(shared, share_token=token)
    request.session[SHARE_TOKENS] = sorted({token, *request.session.get(SHARE_TOKENS, ())})
    return game


def search_scope(request: HttpRequest) -> Scope:
    user = request.user if isinstance(request.user, User) else None
    mine = Q(pk__in=games_of(user)) if user else Q(pk__in=[])
    linked = Q(
        visibility=Game.Visibility.LINK, share_token__in=request.session.get(SHARE_TOKENS, ())
    )
    shelved = Q(pk__in=shelved_for(user.pk).values("game")) if user else Q(pk__in=[])
    return Scope(
        notebooks=Game.objects.filter(mine | Q(is_sample=True)),
        published=Game.objects.filter(linked | shelved | Q(visibility=Game.Visibility.PUBLIC)),
        user=user,
    )
