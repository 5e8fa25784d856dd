"""Which games an account's devices keep."""

from django.db.models import QuerySet

from designlab.accounts.models import User
from designlab.designs.games import games_of
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.offline.models import OfflineMark


def set_kept_offline(user: User, game: Game, is_kept: bool) -> None:
    if not (membership := game.memberships.filter(user=user).first()):
        raise Refusal("Only a game in your own notebook can be kept offline.")
    if is_kept:
        OfflineMark.objects.get_or_create(membership=membership)
    else:
        OfflineMark.objects.filter(membership=membership).delete()


def games_kept_offline(user: User) -> QuerySet[Game]:
    marked = OfflineMark.objects.filter(membership__user=user).values("membership__game")
    return games_of(user).filter(pk__in=marked).order_by("title")
