"""A finished table, looked back on: its steps, its scores over time, and what was marked."""

import json
import re
from bisect import bisect_right
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from designlab.errors import Refusal
from designlab.playtests.models import Patch
from designlab.tables.edits import worded
from designlab.tables.models import Moment, Table
from designlab.tables.seating import seats_at
from games.engine import Line, Replay, Slot, with_names

SCORE = "score"
# As a sheet names it: "gold.t0", or "counter.gold.red" at a table of its first format.
TEAMS_COUNTER = re.compile(r"[^.]+\.t\d+|.+\..+\..+")


class Mark(NamedTuple):
    """A moment, a patch or an override."""

    # Its place among the steps, and that step's entry.
    place: int
    step: int
    label: str
    text: str
    is_moment: bool


class Counter(NamedTuple):
    """One for each player or team, or one that all share."""

    key: str
    slots: dict[str, Slot]

    @property
    def label(self) -> str:
        """What "Red Score" and "Blue Score" have in common."""
        backwards = [slot.label.split()[::-1] for slot in self.slots.values()]
        shared = takewhile(lambda words: len(set(words)) == 1, zip(*backwards, strict=False))
        return " ".join([words[0] for words in shared][::-1]) or self.key


class TableRecord:
    def __init__(self, table: Table) -> None:
        if not table.finished_at:
            raise Refusal("The log holds secrets, so it opens only once the game is over.")
        self.table = table
        self.header: dict[str, Any] = json.loads(table.header.document)
        # An undo of the ending may have been stored since the table was read.
        self.rows = list(table.entries.filter(number__lt=table.length))
        self.entries: list[dict[str, Any]] = [json.loads(row.document) for row in self.rows]
        self.replay = Replay(self.header, self.entries, table.plugin)
        self.steps = self.replay.steps
        # A game master sits after the players.
        seats = seats_at(table)
        self.names = [*map(str, seats), *["Game master"] * (len(self.header["roles"]) - len(seats))]

    @cached_property
    def patches(self) -> list[Patch]:
        return list(self.table.playtest.patches.all())

    @cached_property
    def moments(self) -> list[Moment]:
        return list(self.table.playtest.moments.select_related("seat__tester"))

    def place_of(self, entry: int) -> int:
        """Of the step that was showing then: the entry itself may have been undone."""
        return max(0, bisect_right(self.steps, entry) - 1)

    def lines(self, viewer: int) -> list[Line]:
        return worded(self.replay.lines(viewer), self.patches)

    def marks(self) -> list[Mark]:
        marks = [
            self._mark(moment.entry, _felt_by(moment), moment.text, is_moment=True)
            for moment in self.moments
        ]
        for patch in self.patches:
            if patch.entry is not None:
                label = "Override" if patch.kind == Patch.Kind.OVERRIDE else "Patch"
                text = with_names(str(patch), self.names)
                marks.append(self._mark(patch.entry, label, text, is_moment=False))
        return sorted(marks, key=lambda mark: (mark.place, mark.is_moment))

    def counters(self) -> list[Counter]:
        """The score first, then the players' other counters, then shared ones."""
        found: dict[str, Counter] = {}
        for name, slot in self.replay.slots.items():
            if slot.shape == "counter":
                is_one_of_several = slot.owner is not None or TEAMS_COUNTER.fullmatch(name)
                key = name.rsplit(".", 1)[0] if is_one_of_several else name
                found.setdefault(key, Counter(key, {})).slots[name] = slot
        return sorted(found.values(), key=lambda c: (c.label.lower() != SCORE, c.key in c.slots))

    def history(self, counter: Counter) -> list[list[float | None]]:
        """For each step, the value of each of the counter's slots."""
        return [
            [_unscaled(view.get(name), slot) for name, slot in counter.slots.items()]
            for view in self.replay.views()
        ]

    def holders(self, counter: Counter) -> list[str]:
        return [
            (slot.label.removesuffix(f" {counter.label}"))
            if slot.owner is None
            else self.name_of(slot.owner)
            for slot in counter.slots.values()
        ]

    def name_of(self, seat: int) -> str:
        return self.names[seat] if 0 <= seat < len(self.names) else ""

    def _mark(self, entry: int, label: str, text: str, *, is_moment: bool) -> Mark:
        place = self.place_of(entry)
        return Mark(place, self.steps[place], label, text, is_moment)


def _felt_by(moment: Moment) -> str:
    return f"{moment.seat or 'The host'}: {moment.get_kind_display().lower()}"


def _unscaled(value: Any, slot: Slot) -> float | None:
    if not isinstance(value, int):
        return None
    whole, part = divmod(value, 10**slot.places)
    return float(value / 10**slot.places) if part else int(whole)
