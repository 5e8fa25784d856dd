from collections.abc import Iterable

from django.db.models import Q, QuerySet

from designlab.designs.games import owner_of
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.playtests.models import Response, Seat, Tester

NAME_CHARACTERS = 100


def testers_of(game: Game) -> QuerySet[Tester]:
    """All that a game's team may see of its owner's testers."""
    seated = Seat.objects.filter(playtest__game=game).values("tester")
    answered = Response.with_binned.filter(game=game).values("tester")
    return Tester.objects.filter(Q(pk__in=seated) | Q(pk__in=answered)).order_by("name")


def tester_named(game: Game, name: str) -> Tester | None:
    """The same name or alias, in any case, is the same person. No name is nobody."""
    if not (name := tidy_name(name)):
        return None
    account = owner_of(game)
    for tester in [*testers_of(game), *(account.testers.all() if account else ())]:
        if tester.answers_to(name):
            return tester
    return Tester.objects.create(account=account, name=name)


def tidy_name(name: str, field: str = "name") -> str:
    name = " ".join(name.split())
    if len(name) > NAME_CHARACTERS:
        raise Refusal(f"A name has at most {NAME_CHARACTERS} characters.", field=field)
    return name


def forget_unused(tester_ids: Iterable[int | None]) -> None:
    """No page lists a tester without a seat or a response, so nobody could erase their name."""
    Tester.objects.filter(
        pk__in=[pk for pk in tester_ids if pk], seats=None, responses=None
    ).delete()
