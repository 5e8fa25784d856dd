"""A table's clock, which keeps teaching, play and pauses apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from designlab.errors import Refusal
from designlab.tables.changes import changing
from designlab.tables.models import Stretch, Table

TEACHING, PLAYING, PAUSED = Stretch.Kind.TEACHING, Stretch.Kind.PLAYING, Stretch.Kind.PAUSED
# A table that is left alone for this long has been paused since its last move. A pause this long
# separates two sittings.
LONG_BREAK = timedelta(hours=6)


@dataclass
class Clock:
    # When each stretch began, and its kind.
    stretches: list[tuple[datetime, str]]
    # Now, or the end of the game.
    until: datetime

    @property
    def kind(self) -> str:
        return self.stretches[-1][1]

    @property
    def is_running(self) -> bool:
        return self.kind == PLAYING

    @property
    def is_teaching(self) -> bool:
        return self.kind == TEACHING

    @property
    def is_paused(self) -> bool:
        return self.kind == PAUSED

    @property
    def seconds(self) -> int:
        """Of play alone."""
        return int(self.seconds_of(PLAYING))

    def seconds_of(self, kind: str, until: datetime | None = None) -> float:
        return sum(length.total_seconds() for length in self.lengths(kind, until))

    def lengths(self, kind: str, until: datetime | None = None) -> Iterator[timedelta]:
        until = until or self.until
        ends = [began for began, _ in self.stretches[1:]] + [until]
        for (began, its_kind), ended in zip(self.stretches, ends, strict=True):
            if its_kind == kind and began < until:
                yield min(ended, until) - began


def stretches_of(table: Table) -> list[tuple[datetime, str]]:
    return list(Stretch.objects.filter(playtest=table.playtest_id).values_list("began_at", "kind"))


def clock_of(table: Table, stretches: list[tuple[datetime, str]] | None = None) -> Clock:
    """Give the table's `stretches` if they have been read already."""
    clock = _stored_clock(table, stretches_of(table) if stretches is None else stretches)
    if idle_since := _idle_since(table, clock):
        clock.stretches.append((idle_since, PAUSED))
    return clock


def set_clock(table: Table, kind: str) -> None:
    if kind not in Stretch.Kind.values:
        raise Refusal("The clock counts teaching, playing or a pause.")
    with changing(table):
        if not table.started_at or table.finished_at:
            raise Refusal("The clock runs only during a game.")
        note_idle_time(table)
        if kind != clock_of(table).kind:
            begin_stretch(table, kind)


def begin_stretch(table: Table, kind: str, at: datetime | None = None) -> None:
    """Call this and the next two while `changing` the table."""
    Stretch.objects.create(playtest_id=table.playtest_id, kind=kind, began_at=at or timezone.now())


def note_idle_time(table: Table) -> None:
    if idle_since := _idle_since(table, _stored_clock(table, stretches_of(table))):
        begin_stretch(table, PAUSED, idle_since)


def reopen(table: Table) -> None:
    """The time between an ending and its undoing was no play."""
    if not clock_of(table).is_paused:
        begin_stretch(table, PAUSED, table.finished_at)
    begin_stretch(table, PLAYING)


def _stored_clock(table: Table, stretches: list[tuple[datetime, str]]) -> Clock:
    now = timezone.now()
    return Clock([(table.started_at or now, PLAYING), *stretches], table.finished_at or now)


def _idle_since(table: Table, clock: Clock) -> datetime | None:
    if clock.is_paused or table.finished_at or not table.moved_at:
        return None
    last_touched = max(table.moved_at, clock.stretches[-1][0])
    return last_touched if clock.until - last_touched > LONG_BREAK else None
