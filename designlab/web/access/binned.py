"""Whose bin a deleted thing is in."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from designlab.accounts.models import User
from designlab.designs.games import games_edited_by
from designlab.designs.models import Binnable, Game, Role
from designlab.library import bin
from designlab.playtests.models import Questionnaire
from designlab.web.access.accounts import signed_in


def bin_of(user: User) -> list[bin.Binned]:
    binned = [
        bin.Binned(kind, item)
        for kind, model in bin.kinds().items()
        for item in _within_reach(model, user).exclude(binned_at=None)
    ]
    return sorted(binned, key=lambda each: str(each.item.binned_at), reverse=True)


def binned_item_for(request: HttpRequest, kind: str, item_id: int) -> Binnable | None:
    """Someone else may have just restored it, or deleted it for good, which gives None."""
    if kind not in bin.kinds():
        raise Http404
    model = bin.kinds()[kind]
    item = _within_reach(model, signed_in(request)).filter(pk=item_id).first()
    if not item and model.with_binned.filter(pk=item_id).exists():
        raise Http404
    return item


def _within_reach(model: type[Binnable], user: User) -> QuerySet[Binnable]:
    """Owners can restore a game; editors, what is in one; anyone, their own unfiled things."""
    rows = model.with_binned.all()
    if model is Game:
        return rows.filter(Q(memberships__user=user, memberships__role=Role.OWNER))
    if model is Questionnaire:
        return rows.filter(Q(account=user))
    reach = Q(game__in=games_edited_by(user))
    if hasattr(model, "author"):
        reach |= Q(game=None, author=user)
    return rows.filter(reach).select_related(bin.GAME)
