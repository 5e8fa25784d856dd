"""Taking an import back, without losing what has been done since."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from msgspec import Struct

from designlab.designs.cards.editing import Lists, Undo, edit_lists, offer_undo
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing.merging import ArrivingList, Merge
from designlab.designs.content import CardList
from designlab.designs.models import CardBase, CardImport, Version
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import some_of

IMPORTS_KEPT = 10


class Change(Struct, frozen=True):
    # A list that the import made is only in `after`.
    before: Lists
    after: Lists


def record_import(
    draft: Version, file_name: str, before: Sequence[CardList], after: Sequence[CardList]
) -> CardImport | None:
    """One that changes nothing is counted with the import before it, and undone with that."""
    change = Change(
        before=tuple(one for one in before if one not in after),
        after=tuple(one for one in after if one not in before),
    )
    if not change.after:
        return undoable_imports(draft).first()
    old = list(draft.card_imports.order_by("-pk").values_list("pk", flat=True)[IMPORTS_KEPT - 1 :])
    CardBase.objects.filter(card_import__in=old, card_import__is_undone=True).delete()
    draft.card_imports.filter(pk__in=old).delete()
    offer_undo(draft, None)
    document = msgspec.json.encode(change).decode()
    return draft.card_imports.create(file_name=file_name, document=document)


def undoable_imports(draft: Version) -> QuerySet[CardImport]:
    return draft.card_imports.filter(is_undone=False).defer("document").order_by("-pk")


@transaction.atomic
def undo_import(draft: Version, import_id: int) -> None:
    lock_history(draft.game)
    if not (imported := draft.card_imports.filter(pk=import_id).first()):
        raise Refusal(f"Only a draft’s last {IMPORTS_KEPT} imports can be undone.")
    if imported.is_undone:
        return
    change = msgspec.json.decode(imported.document, type=Change)
    draft.refresh_from_db()
    lists = draft.content.card_lists
    restored, kept = _without(change, lists)
    after = edit_lists(draft, lambda _: restored)
    imported.is_undone = True
    imported.save(update_fields=["is_undone"])
    done = f"The import from {imported} was taken back."
    if kept:
        done += f" Later changes to {some_of(kept)} were kept."
    offer_undo(draft, Undo(done, lists, stamp(after), imported.pk))


def _without(change: Change, lists: Lists) -> tuple[Lists, list[str]]:
    """The old lists are merged in like a file made from the new ones. Later work always wins."""
    now, before = ({one.key: one for one in side} for side in (lists, change.before))
    incoming = [
        ArrivingList(now[one.key], before.get(one.key, CardList(one.key, one.name)), [one])
        for one in change.after
        if one.key in now
    ]
    merge = Merge(lists, [one.with_common_columns() for one in incoming], lambda _: "here")
    made = {one.key for one in change.after} - before.keys()
    kept = dict.fromkeys(c.card for conflicts in merge.conflicts.values() for c in conflicts)
    return tuple(one for one in merge.lists if one.cards or one.key not in made), list(kept)
