"""What is kept of an erasure: ids and salted hashes, and nothing that can be read."""

import datetime
from collections.abc import Collection, Iterable
from uuid import UUID, uuid4

import msgspec
from django.utils import timezone

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.erasure.traces import Traces
from designlab.library.models import Erasure
from designlab.playtests.models import Tester
from designlab.playtests.testers.erased_names import digest_of, new_salt
from designlab.playtests.testers.roster import games_tested


class ErasureRecord(msgspec.Struct):
    """Records are out in the world with their backups, so no name here ever changes."""

    id: UUID
    at: datetime.datetime
    # The account that asked for it.
    user: int
    tester: UUID
    games: list[UUID]
    # Games that the tester played too, but that this account did not own.
    spared_games: list[UUID]
    # A playtest and a seat's number.
    seats: list[tuple[UUID, int]]
    responses: list[UUID]
    other_testers: list[UUID]
    salt: str
    # Hashes of their names, of the words in those that are theirs alone, and of others' names.
    names: list[str]
    words: list[str]
    other_names: list[str]
    # What was ticked and unticked.
    erased_mentions: list[str]
    kept_mentions: list[str]
    kept_photos: list[UUID]
    erased_covers: list[UUID] = []

    @property
    def day(self) -> datetime.date:
        return timezone.localdate(self.at)

    def store(self) -> None:
        Erasure.objects.create(pk=self.id, document=msgspec.json.encode(self).decode())


def record_of(
    tester: Tester, user: User, traces: Traces, mentions: Collection[str], photos: Collection[int]
) -> ErasureRecord:
    salt = new_salt()
    other_names = [name for other in traces.others for name in other.names]
    spared = games_tested(tester, Game.with_binned.exclude(pk__in=traces.games))
    seats = tester.seats.filter(playtest__game__in=traces.games)

    def hashed(names: Iterable[str]) -> list[str]:
        return sorted({digest_of(name, salt) for name in names if name.strip()})

    return ErasureRecord(
        id=uuid4(),
        at=timezone.now(),
        user=user.pk,
        tester=tester.uuid,
        games=[game.uuid for game in traces.games],
        spared_games=[game.uuid for game in spared],
        seats=list(seats.values_list("playtest__uuid", "number")),
        responses=list(traces.responses.values_list("uuid", flat=True)),
        other_testers=[other.uuid for other in traces.others],
        salt=salt,
        names=hashed(tester.names),
        words=hashed(telling_words(tester.names) - telling_words(other_names)),
        other_names=hashed(other_names),
        erased_mentions=[one.key for one in traces.mentions if one.key in mentions],
        kept_mentions=[one.key for one in traces.mentions if one.key not in mentions],
        kept_photos=[photo.uuid for photo in traces.photos if photo.pk not in photos],
        erased_covers=[cover.uuid for cover in traces.covers if cover.pk in photos],
    )


def telling_words(names: Iterable[str]) -> set[str]:
    """Initials tell nothing, unless they are the whole name."""
    return {
        word.casefold() for name in names for word in name.split() if len(word) > 2 or word == name
    }
