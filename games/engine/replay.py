"""A stored game, step by step. It shows secrets, so it is for games that are over."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.contract import Plugin
from games.engine.header import Header
from games.engine.log import Entry, Line, Log, fold
from games.engine.rules import WATCHER, Slot
from games.engine.screen import Screen, draw_table
from games.engine.view import View


class Replay:
    """It folds effects alone. A plug-in, if there is one, only adds its drawn board and status."""

    def __init__(
        self, header: dict[str, Any], entries: Iterable[dict[str, Any]], plugin: Plugin | None
    ) -> None:
        self._header = msgspec.convert(header, Header)
        self._log = Log(self._header, (msgspec.convert(entry, Entry) for entry in entries))
        self._referee = plugin.modes.get(self._header.mode) if plugin else None
        self._standing = [entry for entry in self._log.standing if entry.kind != "undo"]
        # The numbers of the entries that no undo took back.
        self.steps = [entry.n for entry in self._standing]

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self._log.state.slots

    def views(self, viewer: int = WATCHER) -> Iterator[tuple[int, View]]:
        """Each step's number, and the table after it. A view lasts until the next is taken."""
        state = self._header.bare_table()
        for entry in self._standing:
            fold(state, entry)
            yield entry.n, View(state, viewer)

    def screen(self, step: int, viewer: int) -> Screen:
        view = next(view for number, view in self.views(viewer) if number == step)
        if self._referee:
            # Today's referee may not understand an old table, which is then drawn without it.
            with suppress(Exception):
                screen = draw_table(view, dict(self.slots), self._header.roles)
                status, board = self._referee.status(view), self._referee.board(view)
                return replace(screen, status=status, board=board)
        plain = {name: replace(slot, on_board=False) for name, slot in self.slots.items()}
        return draw_table(view, plain, self._header.roles)

    def lines(self, viewer: int) -> list[Line]:
        """The sentences that this viewer could read, the oldest first."""
        return [line for line in self._log.lines(viewer) if line.kind != "undo"][::-1]
