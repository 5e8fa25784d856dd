"""Telling what is new from what was imported before, whether or not either has changed since."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from math import inf
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID, uuid5

from designlab.playtests.importing.arrivals import Arrival, Status
from designlab.playtests.importing.differences import Baseline, as_misread, compare, differences_in
from designlab.playtests.importing.fingerprints import clue_of, digest_of, hashes_in, hashes_of
from designlab.playtests.importing.records import (
    Corrections,
    Incoming,
    Likeness,
    Records,
    RowComparison,
    Stored,
)
from designlab.playtests.models import ImportedRow

T = TypeVar("T")

# How many records each way of searching offers for one row.
CANDIDATES = 4
# A clue that more records share says little alone.
RARE = 50
# How many are tried for a whole file, to find erased responses that have since been added to.
EARLIER_KEYS = 200_000


class _Match(NamedTuple):
    likeness: Likeness
    stored: Stored
    base: Baseline
    comparison: RowComparison
    # It holds this row's cells and nothing else, read another way.
    is_misread: bool = False

    @property
    def changes(self) -> int:
        return len(self.comparison.filled) + len(self.comparison.contradicted)

    @property
    def rank(self) -> tuple[int, ...]:
        apart = self.changes + len(self.comparison.dropped)
        return self.likeness, len(self.comparison.agreed) - apart, -self.stored.record.pk


@dataclass
class _Row(Generic[T]):
    incoming: Incoming[T]
    # As its key gives it. Rows alike in one file are numbered, and all count.
    uuids: list[UUID]
    status: Status = Status.NEW
    match: _Match | None = None
    # Of the record that it stands for.
    pk: int | None = None
    # It is where that record's own row was, among rows that are still there.
    is_in_place: bool = False
    clues: set[str] = field(default_factory=set)
    tried: dict[int, _Match] = field(default_factory=dict)


def arrivals(records: Records[T], items: Sequence[T]) -> list[Arrival[T]]:
    """Each stored record stands for at most one row of a file, and the likest row gets it."""
    return _Matcher(records, items).run()


def download_of(row: Incoming[T]) -> str:
    return digest_of(row.fingerprint) if row.fingerprint else ""


class _Matcher(Generic[T]):
    def __init__(self, records: Records[T], items: Sequence[T]) -> None:
        self.records = records
        self.ids: dict[UUID, int] = dict(records.all().values_list("uuid", "pk"))
        self.erased = records.erased_uuids()
        self.free = set(self.ids.values())
        self.stored: dict[int, Stored] = {}
        self.by_clue: dict[str, set[int]] = defaultdict(set)
        self.clues: dict[int, set[str]] = {}
        # By record and then by download, oldest first: each row's digest and fingerprint.
        self.earlier: dict[int, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
        remembered = ImportedRow.objects.filter(
            saved_by__game=records.game, saved_by__kind=records.kind
        ).order_by("pk")
        columns = (records.kind, "download", "digest", "fingerprint")
        for pk, download, digest, fingerprint in remembered.values_list(*columns):
            self.earlier[pk].setdefault(download, []).append((digest, fingerprint))
        seen, self.rows = Counter[str](), []
        for incoming in map(records.incoming, items):
            seen.update(incoming.keys)
            uuids = [self._uuid(key, seen[key]) for key in incoming.keys]
            self.rows.append(_Row(incoming, uuids))

    def run(self) -> list[Arrival[T]]:
        self._match_unchanged()
        self._match_ids()
        self._leave_out_erased()
        if self._open() and self.free:
            self._index()
            self._match_in_turn(Likeness.SAME, lambda match: not match.changes)
            self._match_in_turn(Likeness.SAME, lambda match: match.is_misread)
            self._match_in_turn(Likeness.SAME)
            self._match_regrouped()
            self._match_in_turn(Likeness.LIKELY)
            sure = [(place, row.pk) for place, row in enumerate(self.rows) if row.pk]
            self._match_likest_first(Likeness.IN_DOUBT)
            if self._is_the_same_log(least=1):
                self._match_likest_first(Likeness.FAINT)
            if sure and self._is_the_same_log(least=2):
                self._judge_by_place(sure)
        self.records.left_over = self._left_over()
        is_the_same_log = self._is_the_same_log(least=2)
        taken = {*self.ids, *self.erased}
        return [
            self._arrival(number, row, taken, is_the_same_log)
            for number, row in enumerate(self.rows, 1)
        ]

    def _uuid(self, key: str, number: int) -> UUID:
        return uuid5(self.records.game.uuid, f"{key!r} {number}")

    def _open(self) -> list[_Row[T]]:
        return [row for row in self.rows if row.status is Status.NEW]

    def _claim(self, row: _Row[T], pk: int, match: _Match | None = None) -> None:
        row.status, row.match, row.pk = Status.KNOWN, match, pk
        self.free.discard(pk)
        for clue in self.clues.pop(pk, ()):
            self.by_clue[clue].discard(pk)

    def _match_unchanged(self) -> None:
        by_digest = defaultdict(list)
        for pk, downloads in reversed(self.earlier.items()):
            for rows in downloads.values():
                by_digest[rows[-1][0]].append(pk)
        for row in self.rows:
            twins = by_digest[row.incoming.digest]
            while twins and row.status is Status.NEW:
                if (pk := twins.pop()) in self.free:
                    self._claim(row, pk)

    def _match_ids(self) -> None:
        """A row that was copied with its id, to make another, is the one that differs more."""
        by_text = {str(uuid): pk for uuid, pk in self.ids.items()}
        rivals = defaultdict(list)
        for row in self._open():
            keys = row.incoming.keys if row.incoming.has_id else ()
            found = (by_text.get(key) or self.ids.get(self._uuid(key, 1)) for key in keys)
            if pk := next(filter(None, found), None):
                rivals[pk].append(row)
        self.stored = self.records.load(list(rivals))
        for pk, rows in rivals.items():
            matches = [(row, self._compared(row, pk)) for row in rows]
            for row, match in sorted(matches, key=lambda pair: pair[1].changes):
                if pk in self.free or not match.changes:
                    self._claim(row, pk, match._replace(likeness=Likeness.SAME))

    def _leave_out_erased(self) -> None:
        by_text = set(map(str, self.erased))
        rows = self._open()
        for row in rows:
            incoming = row.incoming
            if incoming.is_erased or incoming.keys[0] in by_text or self.erased & set(row.uuids):
                row.status = Status.ERASED
            elif self.erased and not self.ids.keys() & set(row.uuids):
                keys = islice(self.records.earlier_keys(incoming), EARLIER_KEYS // len(rows))
                earlier = (self._uuid(key, 1) for key in keys)
                row.status = Status.NEW if self.erased.isdisjoint(earlier) else Status.ERASED

    def _index(self) -> None:
        self.stored |= self.records.load(sorted(self.free - self.stored.keys()))
        for pk in self.free:
            self.clues[pk] = self.records.clues(self.stored[pk].facts)
            for rows in self.earlier.get(pk, {}).values():
                self.clues[pk] |= hashes_in(rows[-1][1])
            for clue in self.clues[pk]:
                self.by_clue[clue].add(pk)

    def _candidates(self, row: _Row[T]) -> set[int]:
        row.clues = row.clues or row.incoming.clues | self.records.hints(row.incoming.item)
        sharing = sorted(filter(None, map(self.by_clue.get, row.clues)), key=len)
        votes = Counter(pk for some in sharing if len(some) <= RARE for pk in some)
        likest = self.by_clue.get(clue_of("date", row.incoming.date)) or next(iter(sharing), set())
        for some in sharing:
            if len(likest) > CANDIDATES and some is not likest:
                likest = likest & some or likest
        return {
            *self.free.intersection(map(self.ids.get, row.uuids)),
            *(pk for pk, _ in votes.most_common(CANDIDATES)),
            *islice(likest, CANDIDATES),
        }

    def _matches(self, row: _Row[T], least: Likeness) -> Iterable[_Match]:
        for pk in self._candidates(row):
            if pk not in row.tried:
                row.tried[pk] = self._compared(row, pk)
            if row.tried[pk].likeness >= least:
                yield row.tried[pk]

    def _match_in_turn(self, least: Likeness, is_wanted: Callable[[_Match], bool] = bool) -> None:
        for row in self._open():
            found = filter(is_wanted, self._matches(row, least))
            if match := max(found, key=lambda one: one.rank, default=None):
                self._claim(row, match.stored.record.pk, match)

    def _match_regrouped(self) -> None:
        """What was cut from the file at other places goes to the first row that it has part of."""
        imported = [self.stored[pk] for pk in sorted(self.free)]
        imported = [one for one in imported if self._was_imported(one) and not one.record.binned_at]
        items = [row.incoming.item for row in self.rows]
        for stored, places, likeness in self.records.regrouped(items, imported):
            row = next((r for n in places if (r := self.rows[n]).status is Status.NEW), None)
            if row and stored.record.pk in self.free:
                match = self._compared(row, stored.record.pk, is_regrouped=True)
                self._claim(row, stored.record.pk, match._replace(likeness=likeness))

    def _match_likest_first(self, least: Likeness) -> None:
        pairs = [(row, match) for row in self._open() for match in self._matches(row, least)]
        for row, match in sorted(pairs, key=lambda pair: pair[1].rank, reverse=True):
            if row.status is Status.NEW and match.stored.record.pk in self.free:
                self._claim(row, match.stored.record.pk, match)

    def _judge_by_place(self, sure: Sequence[tuple[int, int]]) -> None:
        """A correction takes its row's place in the log, where a rematch is put beside it.

        `sure` has the place in the file, and the record's id, of each row that is not in doubt.
        Records are made in the order of their rows.
        """
        places, ids = [place for place, _ in sure], [0, *(pk for _, pk in sure), inf]
        oldest, newest = min(pk for _, pk in sure), max(pk for _, pk in sure)
        for place, row in enumerate(self.rows):
            match, pk = row.match, row.pk
            if not (match and pk) or match.likeness > Likeness.IN_DOUBT or row.incoming.has_id:
                continue
            above = bisect(places, place)
            is_in_place = ids[above] < pk < ids[above + 1]
            if match.likeness is Likeness.FAINT and above in (0, len(sure)):
                if not (is_in_place or oldest < pk < newest):
                    # A log of recent rows loses them at one end and gains them at the other.
                    row.status, row.match, row.pk = Status.NEW, None, None
            elif self._was_imported(match.stored) and match.comparison.same_mark is not False:
                row.is_in_place = is_in_place

    def _left_over(self) -> list[Stored]:
        """Another reading made more records of the file than it has rows."""
        misread = {pk for row in self.rows for pk, one in row.tried.items() if one.is_misread}
        others = [self.stored[pk] for pk in sorted(self.free & self.stored.keys())]
        items = [row.incoming.item for row in self.rows]
        misread |= self.records.made_of_headers(items, [*filter(self._was_imported, others)])
        return [one for one in others if one.record.pk in misread and not one.record.binned_at]

    def _was_imported(self, stored: Stored) -> bool:
        # 0.1.0 remembered no rows, but only an import makes a UUID from a key.
        return stored.record.pk in self.earlier or stored.record.uuid.version == 5

    def _compared(self, row: _Row[T], pk: int, *, is_regrouped: bool = False) -> _Match:
        incoming, stored = row.incoming, self.stored[pk]
        prints = [text for _, text in self.earlier.get(pk, {}).get(download_of(incoming), [])]
        *older, latest = map(hashes_in, [incoming.fingerprint, *prints])
        base = Baseline(latest, set().union(*older))
        facts = self.records.facts_for(incoming.item, stored, latest)
        same_key = stored.record.uuid in row.uuids and not incoming.has_id
        if same_key and not latest:
            base = Baseline(hashes_of(self.records.covered_by_key(facts)), set())
        mended = Corrections()
        if is_regrouped:
            mended = Corrections(self.records.replacing(incoming.item, stored, facts))
        elif self._was_imported(stored) and not incoming.fingerprint:
            mended = self.records.corrections(incoming.item, stored, facts)
        base = as_misread(base, stored.facts, mended.facts)
        facts |= mended.facts
        comparison = compare(facts, stored.facts, base, incoming.mark, same_key=same_key)
        against = comparison.contradicted - mended.facts.keys()
        is_misread = mended.explain_it and not against and comparison.same_mark is not False
        if is_misread:
            likeness = Likeness.SAME
        else:
            likeness = self.records.likeness(comparison._replace(contradicted=against), stored)
        if incoming.has_id:
            # Its id is not this record's, though it may have been logged in two places.
            is_apart = comparison.contradicted or comparison.same_mark is False
            is_alike = likeness >= Likeness.IN_DOUBT and not is_apart
            likeness = Likeness.IN_DOUBT if is_alike else Likeness.DIFFERENT
        return _Match(likeness, stored, base, comparison, is_misread)

    def _is_the_same_log(self, least: int) -> bool:
        """Whether the file accounts for at least half of what is stored."""
        found = len(self.ids) - len(self.free)
        return found >= least and found >= len(self.free)

    def _arrival(
        self, number: int, row: _Row[T], taken: set[UUID], is_the_same_log: bool
    ) -> Arrival[T]:
        match, key = row.match, row.incoming.keys[0]
        differences = differences_in(match.comparison, match.stored, match.base) if match else []
        status = row.status
        least = Likeness.LIKELY if is_the_same_log else Likeness.SAME
        if match and match.likeness < least and not row.is_in_place:
            status = Status.IN_DOUBT
        elif match and differences and not match.stored.record.binned_at:
            status = Status.CHANGED
        uuid = row.uuids[0]
        if status in (Status.NEW, Status.CHANGED, Status.IN_DOUBT):
            others = (self._uuid(key, -n * len(self.rows) - number) for n in count())
            uuid = uuid if uuid not in taken else next(one for one in others if one not in taken)
            taken.add(uuid)
        if not match:
            return Arrival(number, row.incoming, uuid, status)
        return Arrival(
            number,
            row.incoming,
            uuid,
            status,
            match.stored,
            match.comparison.row,
            match.base.latest,
            differences if status is not Status.KNOWN else [],
        )
