"""Taking an import back, without any work that has been done since."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.playtests.importing.feedback import Responses
from designlab.playtests.importing.fingerprints import hash_of
from designlab.playtests.importing.plays import Playtests
from designlab.playtests.importing.records import Records, Stored, batches, named
from designlab.playtests.importing.saving import state_of
from designlab.playtests.models import Import, ImportedRow
from designlab.playtests.replies.plays import RepliedPlaytests
from designlab.playtests.replies.responses import RepliedResponses
from designlab.playtests.testers.register import forget_unused, testers_of

# A playtest's result is put back whole or not at all, so that its winner still fits its scores.
_RESULT = ("seats", "listed", "order", "name", "score", "role", "team", "count", "winners")
# Rows that come and go with a version, and are no sign that it is in use.
_PARTS_OF_A_VERSION = ("stored_content", "cover_hand", "added_by_imports")
# Responses go first, or they would keep the playtests that they came with.
_RECORDS: dict[str, tuple[Callable[[Game], Records[Any]], ...]] = {
    Import.Kind.PLAYTEST: (Playtests,),
    Import.Kind.RESPONSE: (Responses,),
    Import.Kind.REPLY: (RepliedResponses, RepliedPlaytests),
}


class Undone(NamedTuple):
    removed: int = 0
    reverted: int = 0
    # Those that stay, in whole or in part, because they have been worked on since.
    kept: int = 0


def imports_of(game: Game) -> QuerySet[Import]:
    """Those that changed something, newest first."""
    return game.imports.filter(Q(added__gt=0) | Q(updated__gt=0)).order_by("-pk")


@transaction.atomic
def undo_import(saved: Import) -> Undone | None:
    """None if it has been undone already. The rows of what it had to keep are left."""
    lock_history(saved.game)
    saved.refresh_from_db()
    if saved.undone_at:
        return None
    testers = list(testers_of(saved.game).values_list("pk", flat=True))
    parts = [_undo_rows(saved, records(saved.game)) for records in _RECORDS[saved.kind]]
    # What is left no longer says what the next import is based on, unless it added the record.
    saved.rows.filter(added_as="").update(before={}, after={}, digest="", download="undone")
    for some in batches(testers):
        forget_unused(some)
    _remove_unused(list(saved.added_versions.order_by("-pk")))
    saved.undone_at = timezone.now()
    saved.save(update_fields=["undone_at"])
    return Undone(*map(sum, zip(*parts, strict=True)))


def _undo_rows(saved: Import, records: Records[Any]) -> Undone:
    own = saved.rows.exclude(**{records.kind: None})
    rows = {getattr(row, f"{records.kind}_id"): row for row in own.order_by("pk")}
    now = records.load([pk for pk, row in rows.items() if row.added_as or row.after])
    built_on = records.built_on(records.all().filter(pk__in=own.values(records.kind)))
    added = [pk for pk, row in rows.items() if row.added_as]
    going = [
        pk for pk in added if pk not in built_on and state_of(now[pk].facts) == rows[pk].added_as
    ]
    updated = [pk for pk, row in rows.items() if row.after]
    reverted = [pk for pk in updated if _revert(records, rows[pk], now[pk])]
    for some in batches(going):
        records.all().filter(pk__in=some).delete()
    for some in batches([rows[pk].pk for pk in rows.keys() - {*added, *updated} | set(reverted)]):
        ImportedRow.objects.filter(pk__in=some).delete()
    kept = len(added) - len(going) + len(updated) - len(reverted)
    return Undone(len(going), len(reverted), kept)


def _revert(records: Records[Any], row: ImportedRow, now: Stored) -> bool:
    """Whether all that the row changed was put back."""
    staying = {
        fact
        for fact, after in row.after.items()
        if hash_of(fact, now.facts.get(fact)) not in (after, hash_of(fact, row.before[fact]))
        or (fact in now.pinned and row.before[fact] is None)
    }
    if row.playtest_id and named(staying, *_RESULT):
        staying.update(named(row.before, *_RESULT))
    if row.response_id:
        questions = {fact.partition(" ")[2] for fact in staying} - {""}
        staying.update(fact for fact in row.before if fact.partition(" ")[2] in questions)
    if changes := {fact: value for fact, value in row.before.items() if fact not in staying}:
        records.change(now, changes)
    return not staying


def _remove_unused(versions: Sequence[Version]) -> None:
    relations = [
        relation
        for relation in Version._meta.get_fields(include_hidden=True)
        if relation.one_to_many or (relation.one_to_one and relation.auto_created)
    ]
    for version in versions:
        is_bare = version.content == Content() and not version.change_note
        if is_bare and not any(_refers_to(relation, version) for relation in relations):
            version.delete()


def _refers_to(relation: Any, version: Version) -> bool:
    model = relation.related_model
    if relation.name in _PARTS_OF_A_VERSION or model is Import.added_versions.through:
        return False
    return bool(model._base_manager.filter(**{relation.field.name: version}).exists())
