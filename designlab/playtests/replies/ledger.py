"""What each play or response of a reply said when it was imported, and what that did.

It is kept in the rows that every import has, so that Undo and erasure treat it like any other.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from designlab.designs.models import Game
from designlab.formats.replies import RepliedPlay, RepliedResponse
from designlab.playtests.feedback.link_subjects import ANSWERED_WITHIN
from designlab.playtests.importing.differences import Baseline
from designlab.playtests.importing.fingerprints import (
    Facts,
    clue_of,
    fingerprint_of,
    hash_of,
    hashes_in,
    hashes_of,
)
from designlab.playtests.importing.records import ROWS_AT_ONCE, Records, Stored
from designlab.playtests.importing.saving import state_of
from designlab.playtests.models import Import, ImportedRow

ReplyEntry = RepliedPlay | RepliedResponse


class Remembered(NamedTuple):
    # None for an entry that is new here.
    stored: Stored | None
    base: Baseline
    # This state of it, or a later one, has been imported.
    is_known: bool


class Awaiting(NamedTuple):
    row: ImportedRow
    response_id: int
    # When it was written, by its author's clock.
    day: datetime.date


class ReplyLedger:
    """A row's `download` is its entry's id, and its `digest` is when that was last changed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._earlier: dict[str, list[ImportedRow]] = defaultdict(list)
        rows = ImportedRow.objects.filter(saved_by__game=game, saved_by__kind=Import.Kind.REPLY)
        for row in rows.exclude(digest="").order_by("pk"):
            self._earlier[row.download].append(row)
        self._rows: list[ImportedRow] = []
        # For each record: its last new row, and its facts before this import, if it had any.
        self._touched: dict[Records[Any], dict[int, tuple[ImportedRow, Facts | None]]] = {}

    def uuid_of(self, entry: ReplyEntry) -> UUID:
        return uuid5(self._game.uuid, f"reply {entry.id}")

    def recall(self, records: Records[Any], entry: ReplyEntry) -> Remembered:
        rows = self._earlier[entry.id]
        # A game that has moved to another site has the UUIDs, but no rows.
        own = {"pk": getattr(rows[-1], f"{records.kind}_id")} if rows else {}
        found = records.all().filter(**own or {"uuid": self.uuid_of(entry)})
        base = Baseline(hashes_in(rows[-1].fingerprint) if rows else set(), set())
        is_known = bool(rows) and entry.at <= int(rows[-1].digest)
        return Remembered(next(records.read(found), None), base, is_known)

    def note(
        self,
        records: Records[Any],
        entry: ReplyEntry,
        pk: int,
        said: Facts,
        was: Stored | None,
        unsettled: Collection[str] = (),
        awaits_its_play: bool = False,
    ) -> None:
        """With `unsettled` facts, the same entry is compared again the next time."""
        hashes = hashes_of({fact: value for fact, value in said.items() if fact not in unsettled})
        if awaits_its_play and isinstance(entry, RepliedResponse):
            hashes.add(_awaiting(entry.date.toordinal()))
        row = ImportedRow(
            **{f"{records.kind}_id": pk},
            download=entry.id,
            digest=str(entry.at - bool(unsettled)),
            fingerprint=fingerprint_of(hashes),
        )
        self._add(records, pk, row, was)

    def awaiting(self, days: Iterable[datetime.date]) -> Iterator[Awaiting]:
        """Responses that came before their play, and could be about one on any of these days."""
        after = range(ANSWERED_WITHIN.days + 1)
        written = {_awaiting(on): on for day in days for on in (day.toordinal() + n for n in after)}
        for *_, row in filter(None, self._earlier.values()):
            for clue in hashes_in(row.fingerprint) & written.keys():
                if row.response_id:
                    yield Awaiting(row, row.response_id, datetime.date.fromordinal(written[clue]))

    def note_joined(self, records: Records[Any], one: Awaiting, was: Stored, place: Facts) -> None:
        hashes = hashes_in(one.row.fingerprint) - {_awaiting(one.day.toordinal())}
        row = ImportedRow(
            response_id=one.response_id,
            download=one.row.download,
            digest=one.row.digest,
            fingerprint=fingerprint_of(hashes | hashes_of(place)),
        )
        self._add(records, one.response_id, row, was)

    def _add(self, records: Records[Any], pk: int, row: ImportedRow, was: Stored | None) -> None:
        touched = self._touched.setdefault(records, {})
        touched[pk] = row, touched[pk][1] if pk in touched else was and was.facts
        self._rows.append(row)

    def close(self) -> None:
        """Undo reads a record's last row, so that one tells all that this import did to it."""
        for records, touched in self._touched.items():
            for pk, now in records.load(list(touched)).items():
                _tell_of_change(*touched[pk], now.facts)
        if not self._rows:
            return
        saved = Import.objects.create(
            game=self._game,
            kind=Import.Kind.REPLY,
            added=sum(bool(row.added_as) for row in self._rows),
            updated=sum(bool(row.after) for row in self._rows),
        )
        for row in self._rows:
            row.saved_by = saved
        ImportedRow.objects.bulk_create(self._rows, batch_size=ROWS_AT_ONCE)


def _awaiting(day: int) -> str:
    return clue_of("awaits its play", day)


def _tell_of_change(row: ImportedRow, was: Facts | None, now: Facts) -> None:
    if was is None:
        row.added_as = state_of(now)
        return
    for fact in was | now:
        if was.get(fact) != now.get(fact):
            row.before[fact], row.after[fact] = was.get(fact), hash_of(fact, now.get(fact))
