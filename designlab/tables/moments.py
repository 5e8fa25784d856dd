"""Moments that people mark while they play. They lie beside the log, and no other seat is told."""

from django.db import transaction
from django.db.models import QuerySet

from designlab import limits
from designlab.designs.attachments import add_picture, remove_unused_files
from designlab.designs.models import Attachment
from designlab.errors import Refusal
from designlab.playtests.models import Playtest, Seat
from designlab.tables.clock import clock_of
from designlab.tables.models import Moment, Table


def moments_of(playtest: Playtest) -> QuerySet[Moment]:
    """In the order of the log. Show them to the team only."""
    return playtest.moments.select_related("seat__tester", "photo")


@transaction.atomic
def mark(
    table: Table, seat: Seat | None, kind: str, *, seen: int | None = None, key: str = ""
) -> Moment:
    """`seen` is how many entries their page had shown, so a tap that arrives late lands right."""
    if kind not in Moment.Kind.values:
        raise Refusal("That is not a kind of moment.")
    length = Table.objects.select_for_update().get(pk=table.pk).length
    if not length:
        raise Refusal("The game has not started yet.")
    moments = table.playtest.moments
    if key and (same := moments.filter(key=key, kind=kind, seat=seat).first()):
        return same
    if moments.count() >= limits.TABLE_MOMENTS:
        raise Refusal(f"A table holds at most {limits.TABLE_MOMENTS:,} moments.")
    entry = min(seen or length, length) - 1
    return moments.create(
        seat=seat, kind=kind, entry=entry, seconds=clock_of(table).seconds, key=key
    )


def describe(moment: Moment, text: str, photo: tuple[bytes, str] | None = None) -> None:
    """`photo` is a picture's bytes and file name. It replaces any that the moment has."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise Refusal(f"Use at most {limits.TEXT_CHARACTERS:,} characters.")
    former = moment.photo
    if photo:
        others = moment.playtest.moments.exclude(photo=None).exclude(pk=moment.pk)
        if others.count() >= limits.TABLE_PHOTOS:
            raise Refusal(f"A table holds at most {limits.TABLE_PHOTOS} photos.")
        moment.photo = add_picture(moment.playtest.game, *photo, uploader=None)
    moment.text = text.strip()
    moment.save(update_fields=["text", "photo"])
    if photo:
        _discard(former)


def remove(moment: Moment) -> None:
    photo = moment.photo
    moment.delete()
    _discard(photo)


def _discard(photo: Attachment | None) -> None:
    if photo:
        photo.delete()
        remove_unused_files({photo.key})
