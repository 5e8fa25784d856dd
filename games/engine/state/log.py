"""A table's history: entries that are only ever appended, and the state that they fold to."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct

from games.engine.contract.rules import TABLE, WATCHER
from games.engine.state.header import Header
from games.engine.state.table_state import ALL_BITS, ONLOOKER_BIT, State, bit_of

# An "upgrade" hands the game to a later release's referee, which cannot go back before it.
Kind = Literal["setup", "move", "undo", "override", "patch", "end", "upgrade"]


class LogEntry(Struct, frozen=True, omit_defaults=True):
    # Its place in the log, from 0.
    n: int
    kind: Kind
    seat: int = TABLE
    # What was asked for: a move's verb, values and window, or what an edit changes.
    input: dict[str, Any] = {}
    chance: list[Any] = []
    effects: list[list[Any]] = []
    key: str = ""
    seconds: int | None = None
    # What was typed freely, so that a site can find it in `input` and `effects`, and erase it.
    words: list[str] = []
    by_bot: bool = False
    # Earlier entries' `words` that this one says again.
    repeats: list[str] = []


class Line(Struct, frozen=True):
    """A sentence of the log. Pass `text` through `with_names`."""

    entry: int
    kind: Kind
    text: str
    private: bool
    # For WATCHER alone: the one seat that was told, since such a line says only "you".
    to: int | None = None


class Log:
    def __init__(self, header: Header, entries: Iterable[LogEntry] = ()) -> None:
        self.header = header
        self.entries: list[LogEntry] = []
        # The entries that no undo has taken back.
        self.standing: list[LogEntry] = []
        # People's moves that were undone and have not been made again, the earliest first.
        self.taken_back: list[LogEntry] = []
        self.keys: set[str] = set()
        for entry in entries:
            self._note(entry)
        self.state = self.state_before(len(self.entries))

    def copy(self) -> "Log":
        twin = copy.copy(self)
        for name in ("entries", "standing", "taken_back", "keys", "state"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def append(self, entry: LogEntry, state: State | None = None) -> None:
        """`state` is the table after this entry, if the caller has it already."""
        self._note(entry)
        if state is not None:
            self.state = state
        elif entry.kind == "undo":
            self.state = self.state_before(entry.n)
        else:
            fold(self.state, entry)

    def lines(self, viewer: int) -> Iterator[Line]:
        """The sentences that a viewer may read, the newest first."""
        bit = bit_of(viewer)
        for entry in reversed(self.standing):
            for effect in reversed(entry.effects):
                if effect[0] == "say":
                    audience = effect[2] if len(effect) > 2 else ALL_BITS
                    if audience & bit or viewer == WATCHER:
                        to = _only_seat(audience) if viewer == WATCHER else None
                        yield Line(entry.n, entry.kind, effect[1], not audience & ONLOOKER_BIT, to)

    def _note(self, entry: LogEntry) -> None:
        if entry.n != len(self.entries):
            raise ValueError(f"Entry {entry.n} cannot follow {len(self.entries)} entries.")
        if entry.kind == "undo":
            first = entry.input["from"]
            self.standing = [old for old in self.standing if old.n < first or old.kind == "undo"]
            if self.entries[first].kind == "move":
                self.taken_back.insert(0, self.entries[first])
        elif entry.kind == "move" and self.taken_back:
            again = (old for old in self.taken_back if _form_of(old) == _form_of(entry))
            if old := next(again, None):
                self.taken_back.remove(old)
        self.entries.append(entry)
        self.standing.append(entry)
        if entry.key:
            self.keys.add(entry.key)

    def state_before(self, number: int) -> State:
        state = self.header.bare_table()
        for entry in self.standing:
            if entry.n < number:
                fold(state, entry)
        return state


def _form_of(move: LogEntry) -> tuple[str, str]:
    return move.input["verb"], move.input.get("window", "")


def _only_seat(audience: int) -> int | None:
    is_one_seat = 0 < audience < ONLOOKER_BIT and audience.bit_count() == 1
    return audience.bit_length() - 1 if is_one_seat else None


def fold(state: State, entry: LogEntry) -> None:
    state.fold(entry.effects)
    state.chances += len(entry.chance)
