"""What each row of a file turned out to be, and what is to be done with it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from designlab.playtests.importing.differences import ChangedFact
from designlab.playtests.importing.fingerprints import Facts, digest_of
from designlab.playtests.importing.records import Incoming, Records, Stored

T = TypeVar("T")


class Status(StrEnum):
    NEW = "new"
    KNOWN = "known"
    # It is a stored record's row, and has been changed.
    CHANGED = "changed"
    # It may be a stored record's row, or another like it.
    IN_DOUBT = "in doubt"
    ERASED = "erased"


class Action(StrEnum):
    ADD = "add"
    # In a clash, one keeps what is here and the other takes the file's.
    UPDATE = "update"
    OVERWRITE = "overwrite"
    SKIP = "skip"


class Line(NamedTuple):
    """A difference, for people."""

    label: str
    here: str
    in_file: str
    is_clash: bool


@dataclass(frozen=True)
class Arrival(Generic[T]):
    # Its place among the file's plays or responses, from 1.
    number: int
    incoming: Incoming[T]
    # The one that it gets if it is added.
    uuid: UUID
    status: Status
    stored: Stored | None = None
    facts: Facts = field(default_factory=dict)
    base: set[str] = field(default_factory=set)
    differences: Sequence[ChangedFact] = ()

    @property
    def item(self) -> T:
        return self.incoming.item

    @property
    def is_near(self) -> bool:
        return self.status in (Status.CHANGED, Status.IN_DOUBT)

    @property
    def has_clashes(self) -> bool:
        return any(difference.is_clash for difference in self.differences)

    def changes(self, action: Action | None) -> Facts:
        if action not in (Action.UPDATE, Action.OVERWRITE):
            return {}
        taken = (one for one in self.differences if action is Action.OVERWRITE or not one.is_clash)
        return {one.fact: one.in_file for one in taken}

    def lines(self, records: Records[T]) -> list[Line]:
        lines = []
        for one in self.differences:
            assert self.stored
            label, here = records.describe(one.fact, one.here, self.stored, self.facts)
            _, in_file = records.describe(one.fact, one.in_file, self.stored, self.facts)
            lines.append(Line(label, here, in_file, one.is_clash))
        return list(dict.fromkeys(lines))


class RowChoices(NamedTuple):
    # For all rows in doubt. With none, and none for the row, nothing is saved.
    in_doubt: Action | None = None
    file_wins_clashes: bool = False
    # For single near matches, by number.
    rows: Mapping[int, Action] = {}
    # The `stamp_of` the arrivals that these choices were made about, if there was a preview.
    previewed: str | None = None
    # Whether someone chose what wins a clash. If not, the next import shows it again.
    settles_clashes: bool = True

    def action_for(self, arrival: Arrival[T]) -> Action | None:
        if not arrival.is_near:
            return Action.ADD if arrival.status is Status.NEW else Action.SKIP
        if chosen := self.rows.get(arrival.number):
            return chosen
        usual = self.in_doubt if arrival.status is Status.IN_DOUBT else Action.UPDATE
        overwrites = usual is Action.UPDATE and self.file_wins_clashes and arrival.has_clashes
        return Action.OVERWRITE if overwrites else usual


AS_SUGGESTED = RowChoices()


class Counts(NamedTuple):
    new: int
    updated: int
    known: int
    skipped: int
    erased: int
    undecided: int
    # Of the updated and the known, those where what is here was kept in a clash.
    clashes_kept: int


def counts_of(arrivals: Sequence[Arrival[T]], choices: RowChoices) -> Counts:
    counts = Counter[str]()
    for arrival in arrivals:
        action = choices.action_for(arrival)
        counts[_outcome(arrival, action)] += 1
        counts["clashes_kept"] += action is Action.UPDATE and arrival.has_clashes
    return Counts(*(counts[name] for name in Counts._fields))


def labels_in(arrivals: Sequence[Arrival[Any]], choices: RowChoices) -> Iterator[str]:
    """Of the versions that rows will be filed under."""
    for arrival in arrivals:
        action = choices.action_for(arrival)
        if action is Action.ADD or "version" in arrival.changes(action):
            yield arrival.item.version


def stamp_of(arrivals: Sequence[Arrival[T]]) -> str:
    return digest_of(
        [
            (one.incoming.digest, one.status, one.stored and one.stored.record.pk, one.differences)
            for one in arrivals
        ]
    )


def _outcome(arrival: Arrival[T], action: Action | None) -> str:
    if action is None:
        return "undecided"
    if action is Action.ADD:
        return "new"
    if arrival.status is Status.ERASED:
        return "erased"
    if action is Action.SKIP and arrival.is_near:
        return "skipped"
    return "updated" if arrival.changes(action) else "known"
