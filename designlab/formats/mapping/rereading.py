"""One file of plays or feedback, read by one mapping after another."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

import msgspec

from designlab.formats.dates import DAY_FIRST, MixedDates, UnclearDates
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.mapped import MappedTable
from designlab.formats.mapping.memory import MappingMemory, likest, recall


class MaybeMapped(Protocol):
    @property
    def mapped(self) -> MappedTable | None: ...


Read = TypeVar("Read", bound=MaybeMapped)
# Takes a mapping, the order of day and month, and an encoding.
Reader = Callable[[TableMapping, str, str], Read]


class Rereader(Generic[Read]):
    def __init__(self, reader: Reader[Read], encoding: str) -> None:
        self._reader, self._encoding = reader, encoding
        self._done: dict[tuple[bytes, str], Read | UnclearDates] = {}

    def read(self, mapping: TableMapping, dates: str) -> Read:
        key = msgspec.json.encode(mapping), dates
        if key not in self._done:
            try:
                self._done[key] = self._reader(mapping, dates, self._encoding)
            except UnclearDates as question:
                self._done[key] = question
        if isinstance(done := self._done[key], UnclearDates):
            raise done
        return done

    def mapped(self, mapping: TableMapping) -> MappedTable | None:
        """The columns can be shown while the order of day and month is still open."""
        try:
            return self.read(mapping, "").mapped
        except UnclearDates:
            return self.read(mapping, DAY_FIRST).mapped

    def recalled_dates(self, memories: Sequence[MappingMemory], mapping: TableMapping) -> str:
        """The order that was chosen for these headers, if the file leaves it open again."""
        try:
            self.read(mapping, "")
        except UnclearDates as question:
            mapped = None if isinstance(question, MixedDates) else self.mapped(mapping)
            if mapped and (found := likest(memories, mapped.shape.sheet)):
                return found.memory.dates
        return ""

    def recalled(self, memories: Sequence[MappingMemory], given: TableMapping) -> TableMapping:
        mapped = self.mapped(given.outline) if memories else None
        if not mapped:
            return given
        sheet = mapped.shape.sheet
        return recall(likest(memories, sheet), sheet, given, self.mapped)
