"""A stored game, step by step. It shows secrets, so it is for games that are over."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.contract.referee import Plugin
from games.engine.contract.rules import WATCHER, Board, Rules, Slot
from games.engine.contract.view import View
from games.engine.state.header import Header
from games.engine.state.log import Line, Log, LogEntry, fold
from games.engine.state.screen import Screen, SlotBox, draw_table
from games.engine.state.table_state import State

SHORT_PILE = 4


class Replay:
    """It folds effects alone. A plug-in, if there is one, only adds its drawn board and status."""

    def __init__(
        self, header: dict[str, Any], entries: Iterable[dict[str, Any]], plugin: Plugin | None
    ) -> None:
        self._header = msgspec.convert(header, Header)
        self._log = Log(self._header, (msgspec.convert(entry, LogEntry) for entry in entries))
        plugin = plugin and plugin.for_sheet(self._header.rules.sheet)
        self._referee = plugin.modes.get(self._header.mode) if plugin else None
        self._standing = [entry for entry in self._log.standing if entry.kind != "undo"]
        # The numbers of the entries that no undo took back.
        self.steps = [entry.n for entry in self._standing]

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self._log.state.slots

    def views(self) -> Iterator[View]:
        """All of the table after each step. A view lasts until the next is taken."""
        return (View(state, WATCHER) for _, state in self._states())

    def rules(self, step: int) -> Rules:
        """With the patches that had been made by then."""
        is_patched = any(entry.kind == "patch" for entry in self._standing)
        return self._state(step).rules if is_patched else self._header.rules

    def screen(self, step: int, viewer: int) -> Screen:
        state = self._state(step)
        view = View(state, viewer)
        if self._referee:
            # Today's referee may not understand an old table, which is then drawn without it.
            with suppress(Exception):
                status, board = self._referee.status(view), self._referee.board(view)
                screen = replace(self._drawn(state, viewer, board), status=status, board=board)
                return self._referee.dressed(view, screen)
        return self._drawn(state, viewer, None)

    def lines(self, viewer: int) -> list[Line]:
        """The sentences that this viewer could read, the oldest first."""
        return [line for line in self._log.lines(viewer) if line.kind != "undo"][::-1]

    def _state(self, step: int) -> State:
        return next(state for number, state in self._states() if number == step)

    def _states(self) -> Iterator[tuple[int, State]]:
        state = self._header.bare_table()
        for entry in self._standing:
            fold(state, entry)
            yield entry.n, state

    def _drawn(self, state: State, viewer: int, board: Board | None) -> Screen:
        slots = {
            name: slot if board else replace(slot, on_board=False)
            for name, slot in state.slots.items()
        }
        screen = draw_table(View(state, viewer), slots, self._header.roles)
        if viewer != WATCHER:
            return screen
        seats = [
            replace(seat, slots=[_laid_open(box, state) for box in seat.slots])
            for seat in screen.seats
        ]
        return replace(screen, seats=seats, slots=[_laid_open(box, state) for box in screen.slots])


def _laid_open(box: SlotBox, state: State) -> SlotBox:
    """A short pile is spread out. A shuffled one has no top card until it is drawn."""
    if box.shape != "pile":
        return box
    if box.name in state.shuffled:
        return replace(box, cards=[replace(card, face=None, token=None) for card in box.cards])
    return replace(box, shape="row") if 1 < len(box.cards) <= SHORT_PILE else box
