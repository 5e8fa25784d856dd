"""Which responses are new since a member last looked."""

import datetime

from django.db.models import Max
from django.utils import timezone

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.outages import if_it_can_be_saved
from designlab.playtests.models import Bookmark, Response

# Looks that follow one another this closely are one visit, in which what is new stays marked.
VISIT = datetime.timedelta(minutes=30)


def read_up_to(game: Game, user: User) -> int:
    """Responses with a higher id are new."""
    mark = game.bookmarks.filter(user=user).first()
    if not mark:
        return 0
    return mark.before_visit if timezone.now() - mark.looked_at < VISIT else mark.after_visit


def note_look(game: Game, user: User) -> int:
    """Gives `read_up_to`, which stays the same for the rest of this visit."""
    before = read_up_to(game, user)
    with if_it_can_be_saved():
        _place(game, user, before)
    return before


def mark_all_read(game: Game, user: User) -> None:
    _place(game, user, _newest(game))


def _place(game: Game, user: User, before: int) -> None:
    mark = {"before_visit": before, "after_visit": _newest(game), "looked_at": timezone.now()}
    if not game.bookmarks.filter(user=user).update(**mark):
        Bookmark.objects.update_or_create(game=game, user=user, defaults=mark)


def _newest(game: Game) -> int:
    return Response.with_binned.filter(game=game).aggregate(newest=Max("id"))["newest"] or 0
