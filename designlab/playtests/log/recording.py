"""Creating playtests, whether typed in, imported or started at a table."""

from collections.abc import Sequence

from django.db import transaction

from designlab.designs.models import Game, Version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.playtests.feedback.pointers import repoint
from designlab.playtests.models import Answer, Playtest, Seat
from designlab.playtests.testers.register import Register


@transaction.atomic
def create_playtest(
    game: Game, version: Version | None = None, players: Sequence[str] = (), **details: object
) -> Playtest:
    """`players` are a name for each seat; an empty one is a seat with no known tester."""
    details.setdefault("seat_order_known", details.get("source") == Playtest.Source.TABLE)
    playtest = Playtest.objects.create(game=game, version=_played(game, version), **details)
    register = Register(game, playtest.group_key)
    Seat.objects.bulk_create(
        Seat(playtest=playtest, number=number, tester=register.named(name))
        for number, name in enumerate(players, start=1)
    )
    return playtest


@transaction.atomic
def move_playtest(playtest: Playtest, version: Version | None) -> None:
    playtest.version = _played(playtest.game, version)
    playtest.save(update_fields=["version"])
    playtest.responses(manager="with_binned").update(version=playtest.version)
    repoint(Answer.objects.filter(response__playtest=playtest), playtest.version)


def _played(game: Game, version: Version | None) -> Version | None:
    if version and version.game_id != game.pk:
        raise Refusal(f"{version} is not a version of {game}.", field="version")
    return freeze(version, Version.Seal.PLAYED) if version else None
