from collections.abc import Iterable
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet

from designlab.accounts.models import User
from designlab.designs.games import owner_of
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.playtests.models import Playtest, Response, Seat, Tester

NAME_CHARACTERS = 100


def testers_of(game: Game) -> QuerySet[Tester]:
    """All that a game's team may see of its owner's testers."""
    seated = Seat.objects.filter(playtest__game=game).values("tester")
    answered = Response.with_binned.filter(game=game).values("tester")
    return Tester.objects.filter(Q(pk__in=seated) | Q(pk__in=answered)).order_by("name", "pk")


def met_in_group(group_key: UUID | None = None) -> Q:
    """Testers who played from that group's shelf or reviewed for it. With None, any group's."""
    which = {"group_key": group_key} if group_key else {"group_key__isnull": False}
    seated = Seat.objects.filter(playtest__in=Playtest.with_binned.filter(**which))
    answered = Response.with_binned.filter(
        Q(**which) | Q(playtest__in=Playtest.with_binned.filter(**which))
    )
    return Q(pk__in=seated.values("tester")) | Q(pk__in=answered.values("tester"))


class Register:
    """A game's testers and its owner's, read once to look up many names in one transaction.

    A name that comes from a group means only someone whom the designer has met in that group:
    whoever gives it cannot know who else has tested the game.
    """

    def __init__(self, game: Game, group_key: UUID | None = None, *, aliases: bool = True) -> None:
        self._game, self._group_key, self._aliases = game, group_key, aliases

    def named(self, name: str) -> Tester | None:
        """The same name or alias, in any case, is the same person. No name is nobody."""
        if not (name := tidy_name(name)):
            return None
        if name.casefold() not in self._known:
            self._known[name.casefold()] = Tester.objects.create(account=self._account, name=name)
        return self._known[name.casefold()]

    @cached_property
    def _account(self) -> User | None:
        return owner_of(self._game)

    @cached_property
    def _known(self) -> dict[str, Tester]:
        """The game's own come before those of the owner's other games, and then the older."""
        among = met_in_group(self._group_key) if self._group_key else Q()
        owners = self._account.testers.all() if self._account else Tester.objects.none()
        testers = [
            *testers_of(self._game).filter(among).order_by("pk"),
            *owners.filter(among).order_by("pk"),
        ]
        return {
            name.casefold(): tester
            for tester in reversed(testers)
            for name in (tester.names if self._aliases else [tester.name])
        }


def tester_named(
    game: Game,
    name: str,
    group_key: UUID | None = None,  # noqa: PT028
) -> Tester | None:
    return Register(game, group_key).named(name)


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
