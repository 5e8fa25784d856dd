"""What matching, saving and undoing need to know of playtests, or of responses."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from designlab.designs.models import Game
from designlab.formats.spreadsheets.sheets import quoted, some_of
from designlab.playtests.importing.fingerprints import Facts, hash_of
from designlab.playtests.importing.labels import Labels
from designlab.playtests.importing.testers_by_name import FileRegister
from designlab.playtests.testers.erased_names import ERASED, ErasedNames
from designlab.stats.wording import counted

T = TypeVar("T")

# A query can hold only so many values.
ROWS_AT_ONCE = 500


@dataclass
class Incoming(Generic[T]):
    """A play or a review from a file, without any erased tester's name."""

    item: T
    # Its UUID follows from the first. The others are how 0.1.0 may have read it.
    keys: tuple[str, ...]
    # The same only for a row that reads exactly the same.
    digest: str
    # Hashes of what it says, regardless of seat or question, by which to find its like.
    clues: set[str]
    date: str = ""
    mark: str = ""
    has_id: bool = False
    fingerprint: str = ""
    # It is an erased tester's response.
    is_erased: bool = False


class Stored(NamedTuple):
    record: Any
    facts: Facts
    # Facts that other work hangs on, which an import or its Undo never takes away.
    pinned: frozenset[str] = frozenset()


class Likeness(IntEnum):
    DIFFERENT = 0
    # In doubt if the file is the log that the record came from, and otherwise different.
    FAINT = 1
    IN_DOUBT = 2
    # The same if the file is the log that the record came from, and otherwise in doubt.
    LIKELY = 3
    SAME = 4


class Corrections(NamedTuple):
    """What a record holds only because its row was read another way, and should hold instead."""

    # None takes a fact away.
    facts: Facts = {}
    # Whether the row's cells account for all that the record holds.
    explain_it: bool = False


class RowComparison(NamedTuple):
    """A row's facts against a stored record's."""

    row: Facts
    # The row says what is here, or what it said the last time.
    agreed: set[str]
    filled: set[str]
    contradicted: set[str]
    # The row said it the last time, and is now silent.
    dropped: set[str]
    # Whether their numbers or times of day are the same, if both have one.
    same_mark: bool | None
    same_key: bool


class Records(ABC, Generic[T]):
    """One game's playtests or its responses, for the length of one transaction."""

    # One of `Import.Kind`, and the name of that field of `ImportedRow`.
    kind: ClassVar[str]
    model: ClassVar[Any]

    def __init__(self, game: Game) -> None:
        self.game = game
        self.labels = Labels(game)
        self.register = FileRegister(game)
        self.erased = ErasedNames(game)
        # Found by matching: those that came from this file, and that none of its rows stands for.
        self.left_over: list[Stored] = []

    @property
    def notices(self) -> list[str]:
        if not self.left_over:
            return []
        named = some_of([quoted(str(stored.record)) for stored in self.left_over], 3)
        return [
            f"An earlier import read this file another way, and made "
            f"{counted(len(self.left_over), self.kind)} that it does not hold: {named}. "
            "An import deletes nothing, so move such leftovers to the bin."
        ]

    def all(self) -> QuerySet[Any]:
        found: QuerySet[Any] = self.model.with_binned.filter(game=self.game)
        return found

    def load(self, ids: Sequence[int]) -> dict[int, Stored]:
        found = (one for some in batches(ids) for one in self.read(self.all().filter(pk__in=some)))
        return {stored.record.pk: stored for stored in found}

    def erased_uuids(self) -> set[UUID]:
        return set()

    def earlier_keys(self, row: Incoming[T]) -> Iterator[str]:
        """The keys that it had if a cell or a column has since been added to it."""
        return iter(())

    def regrouped(
        self, items: Sequence[T], stored: Sequence[Stored]
    ) -> Iterator[tuple[Stored, range, Likeness]]:
        """Records that were made from parts of several of these rows, each with those rows."""
        return iter(())

    def made_of_headers(self, items: Sequence[T], stored: Sequence[Stored]) -> set[int]:
        """The ids of those that hold the file's header as if it were a row."""
        return set()

    def name_to_store(
        self, stored: Stored, fact: str, facts: Facts, date: datetime.date | None
    ) -> str:
        """Undo must not bring back a name that was erased after the import replaced it."""
        name: str = facts.get(fact) or ""
        is_erased = ERASED in name or self.erased.covers(name, date)
        return "" if is_erased and name != stored.facts.get(fact) else name

    @abstractmethod
    def incoming(self, item: T) -> Incoming[T]: ...

    @abstractmethod
    def read(self, records: QuerySet[Any]) -> Iterator[Stored]: ...

    @abstractmethod
    def clues(self, facts: Facts) -> set[str]: ...

    @abstractmethod
    def facts_for(self, item: T, stored: Stored, base: set[str]) -> Facts:
        """What it says, in terms of this record's seats or questions."""

    @abstractmethod
    def hints(self, item: T) -> set[str]:
        """Clues to what another reading would have made of it. They are never stored."""

    @abstractmethod
    def corrections(self, item: T, stored: Stored, row: Facts) -> Corrections: ...

    @abstractmethod
    def replacing(self, item: T, stored: Stored, row: Facts) -> Facts:
        """The corrections that leave a regrouped record holding this row alone."""

    @abstractmethod
    def covered_by_key(self, row: Facts) -> Facts:
        """Those of a row's facts that its key is made from."""

    @abstractmethod
    def likeness(self, comparison: RowComparison, stored: Stored) -> Likeness: ...

    @abstractmethod
    def describe(self, fact: str, value: Any, stored: Stored, row: Facts) -> tuple[str, str]:
        """A fact's name and this value of it, for people."""

    @abstractmethod
    def create(self, new: Sequence[tuple[T, UUID]]) -> list[int]:
        """Gives their ids, in order."""

    @abstractmethod
    def change(self, stored: Stored, changes: Facts) -> None:
        """None takes a fact away."""

    @abstractmethod
    def built_on(self, records: QuerySet[Any]) -> set[int]:
        """The ids of those that other work refers to."""


def batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + ROWS_AT_ONCE] for start in range(0, len(ids), ROWS_AT_ONCE))


def known(facts: Facts) -> Facts:
    return {fact: value for fact, value in facts.items() if value not in (None, "", [])}


def named(facts: Facts | set[str], *starts: str) -> list[str]:
    """Those such as "score 12" that are about any one seat or question."""
    return [fact for fact in facts if fact.partition(" ")[0] in starts]


def mark_hashes(mark: str) -> set[str]:
    """The second tells a row with another mark from one that had none, or another sort."""
    return {hash_of("mark", mark), hash_of("timed", ":" in mark)} if mark else set()
