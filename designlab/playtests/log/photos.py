"""Photos of a playtest: the final position, a score sheet, a scribbled card."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.attachments import add_picture, remove_unused_files
from designlab.designs.models import Attachment
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.playtests.models import Playtest


def add_photos(playtest: Playtest, files: Sequence[tuple[str, bytes]], uploader: User) -> None:
    """`files` are names and bytes. All are stored or none, and the same photo only once."""
    too_many = Refusal(f"A playtest holds at most {limits.PLAYTEST_PHOTOS} photos.")
    if len(files) > limits.PLAYTEST_PHOTOS:
        raise too_many
    # Redrawing takes seconds, so it is done before the transaction that others would wait for.
    added: list[Attachment] = []
    try:
        for name, data in files:
            added.append(add_picture(playtest.game, data, name, uploader))
        with transaction.atomic():
            lock_history(playtest.game)
            held = set(playtest.photos.values_list("key", flat=True))
            new = {photo.key: photo for photo in added if photo.key not in held}
            if len(held) + len(new) > limits.PLAYTEST_PHOTOS:
                raise too_many
            playtest.photos.add(*new.values())
        added = [photo for photo in added if photo not in new.values()]
    finally:
        delete_photos(added)


def delete_photos(photos: Iterable[Attachment]) -> None:
    keys = {photo.pk: photo.key for photo in photos}
    if keys:
        Attachment.objects.filter(pk__in=keys).delete()
        transaction.on_commit(lambda: remove_unused_files(set(keys.values())))
