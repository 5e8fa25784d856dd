"""Carrying out an import, and keeping what the next one and Undo will need."""

from collections.abc import Sequence
from typing import TypeVar

from django.db import transaction

from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.planner import recount_on_commit
from designlab.playtests.importing.arrivals import Action, Arrival, RowChoices, stamp_of
from designlab.playtests.importing.fingerprints import (
    Facts,
    digest_of,
    fingerprint_of,
    hash_of,
    hashes_of,
)
from designlab.playtests.importing.records import ROWS_AT_ONCE, Records, Stored, mark_hashes
from designlab.playtests.importing.repeats import arrivals, download_of
from designlab.playtests.models import Import, ImportedRow
from designlab.stats.wording import counted

T = TypeVar("T")


@transaction.atomic
def save_import(records: Records[T], items: Sequence[T], choices: RowChoices) -> int:
    """How many were added."""
    lock_history(records.game)
    found = arrivals(records, items)
    if choices.previewed not in (None, stamp_of(found)):
        raise Refusal("This differs from the preview that you saw. Check it, then import again.")
    if undecided := sum(choices.action_for(one) is None for one in found):
        raise Refusal(
            f"Nothing was imported. Say what to do with {counted(undecided, 'row')} in doubt."
        )
    new = [one for one in found if choices.action_for(one) is Action.ADD]
    ids = records.create([(one.item, one.uuid) for one in new])
    matched = [(one, one.stored) for one in found if one.stored and _is_accepted(one, choices)]
    for arrival, stored in matched:
        if changes := arrival.changes(choices.action_for(arrival)):
            records.change(stored, changes)
    now = records.load([*ids, *(stored.record.pk for _, stored in matched)])
    rows = [_row(records, one, None, now[pk]) for one, pk in zip(new, ids, strict=True)]
    rows += [
        _row(records, one, stored, now[stored.record.pk], _is_settled(one, choices))
        for one, stored in matched
    ]
    if rows:
        updated = sum(bool(row.after) for row in rows)
        saved = Import.objects.create(
            game=records.game, kind=records.kind, added=len(new), updated=updated
        )
        saved.added_versions.set(records.labels.added)
        for row in rows:
            row.saved_by = saved
        ImportedRow.objects.bulk_create(rows, batch_size=ROWS_AT_ONCE)
        recount_on_commit(ImportedRow)
    return len(new)


def state_of(facts: Facts) -> str:
    return digest_of(sorted(facts.items()))


def _is_accepted(arrival: Arrival[T], choices: RowChoices) -> bool:
    """Whether the next import is to be compared with this row."""
    if arrival.is_near:
        return choices.action_for(arrival) in (Action.UPDATE, Action.OVERWRITE)
    is_binned = bool(arrival.stored and arrival.stored.record.binned_at)
    return not (is_binned or arrival.incoming.fingerprint)


def _is_settled(arrival: Arrival[T], choices: RowChoices) -> bool:
    return choices.settles_clashes or arrival.number in choices.rows or not arrival.has_clashes


def _row(
    records: Records[T],
    arrival: Arrival[T],
    was: Stored | None,
    now: Stored,
    is_settled: bool = True,
) -> ImportedRow:
    incoming = arrival.incoming
    # Read again, because the seats that it added have ids only now.
    facts = records.facts_for(incoming.item, now, arrival.base if was else set())
    hashes = hashes_of(facts) | incoming.clues | mark_hashes(incoming.mark)
    if not is_settled:
        hashes -= {hash_of(one.fact, one.in_file) for one in arrival.differences if one.is_clash}
    row = ImportedRow(
        **{records.kind: now.record},
        digest=incoming.digest if is_settled else "",
        fingerprint=fingerprint_of(hashes),
        download=download_of(incoming),
        added_as="" if was else state_of(now.facts),
    )
    for fact in was.facts | now.facts if was else ():
        if was and was.facts.get(fact) != now.facts.get(fact):
            row.before[fact] = was.facts.get(fact)
            row.after[fact] = hash_of(fact, now.facts.get(fact))
    return row
