"""Writing notes, and filing those that were jotted down before their game was known."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.utils import timezone

from designlab.accounts.models import User
from designlab.designs.attachments import add_file, remove_unused_files
from designlab.designs.models import Attachment, Game
from designlab.errors import Refusal
from designlab.journal.models import Note

# A file's name and its bytes.
Uploads = Iterable[tuple[str, bytes]]

TAGS_CHARACTERS = 500


def write_note(game: Game | None, author: User, uploads: Uploads = (), **details: Any) -> Note:
    note = Note(game=game, author=author, date=timezone.localdate())
    edit_note(note, author, uploads, **details)
    return note


@transaction.atomic
def edit_note(
    note: Note,
    editor: User,
    uploads: Uploads = (),
    *,
    credit: str = "",
    credited: Iterable[tuple[Attachment, str]] = (),
    removed: Iterable[Attachment] = (),
    **details: Any,
) -> None:
    """`credit` is for the new uploads; `credited` gives one to each that it has already."""
    if details.get("text", note.text) != note.text:
        # These are now the editor's words, whoever's they were.
        note.origin = ""
    for name, value in details.items():
        setattr(note, name, value)
    if note.version and note.version.game_id != note.game_id:
        raise Refusal(f"{note.version} is not a version of this note's game.", field="version")
    note.tags = _tidy_tags(note.tags)
    note.save()
    recredited = [Attachment(pk=each.pk, credit=words) for each, words in credited]
    Attachment.objects.bulk_update(recredited, ["credit"])
    note.attachments.add(
        *(add_file(note.game, data, name, editor, credit) for name, data in uploads)
    )
    gone = note.attachments.filter(pk__in=[attachment.pk for attachment in removed])
    if keys := {attachment.key for attachment in gone}:
        gone.delete()
        transaction.on_commit(lambda: remove_unused_files(keys))
    if not (note.title or note.text or note.attachments.exists()):
        raise Refusal("Write a few words, or add a photo.", field="text")


@transaction.atomic
def file_note(note: Note, game: Game) -> None:
    if note.game:
        raise Refusal(f"This note is already filed under {note.game}.")
    note.game = game
    note.save(update_fields=["game"])
    note.attachments.update(game=game)


def newest_first(notes: QuerySet[Note]) -> QuerySet[Note]:
    """Undated notes come last, in the order in which they were written."""
    undated_order = Case(When(date=None, then=F("pk")), default=-F("pk"))
    return (
        notes.order_by(F("date").desc(nulls_last=True), undated_order)
        .select_related("version", "author")
        .prefetch_related("attachments")
    )


def unfiled_notes(user: User) -> QuerySet[Note]:
    return user.notes.filter(game=None)


def tag_counts(notes: QuerySet[Note]) -> list[tuple[str, int]]:
    return sorted(Counter(tag for n in notes.only("game", "tags") for tag in n.tag_list).items())


def tagged(notes: QuerySet[Note], tag: str) -> QuerySet[Note]:
    return notes.filter(tags__regex=rf"(^|,)\s*{re.escape(tag)}\s*(,|$)")


def _tidy_tags(typed: str) -> str:
    words = (" ".join(tag.lower().split()) for tag in typed.replace("#", ",").split(","))
    tags = ", ".join(dict.fromkeys(filter(None, words)))
    if len(tags) > TAGS_CHARACTERS:
        raise Refusal(f"A note's tags have at most {TAGS_CHARACTERS} characters.", field="tags")
    return tags
