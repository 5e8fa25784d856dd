"""The pages that have a table open in this process, and drawing each of them after a change."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from django.db import close_old_connections

from designlab.outages import outage_behind
from designlab.tables.bots import nudge
from designlab.tables.changes import watching
from designlab.web.tables.grounds import Grounds, grounds_of
from designlab.web.tables.page import Page

# After this long in silence the grounds are checked again, and pages told that they are connected.
HEARTBEAT_SECONDS = 15

Result = TypeVar("Result")

# Two, so that one slow table holds up no other. More would only take turns in the interpreter.
drawing = ThreadPoolExecutor(2, "drawing tables")
_audiences: dict[int, "Audience"] = {}
logger = logging.getLogger(__name__)


async def on_a_thread(threads: Executor, job: Callable[..., Result], *arguments: Any) -> Result:
    def run() -> Result:
        close_old_connections()
        return job(*arguments)

    return await asyncio.get_running_loop().run_in_executor(threads, run)


@dataclass(eq=False)
class Listener:
    """A page that `access` has let in, for as long as its grounds stay the same."""

    page: Page
    session_key: str
    grounds: Grounds
    # Only the latest drawing is kept, so a slow phone skips some and builds up no queue.
    fragments: list[str]
    is_admitted: bool = True
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def stands_on(self, now: Grounds) -> bool:
        return now.facts == self.grounds.facts and self.has_session_of(now)

    def has_session_of(self, now: Grounds) -> bool:
        return now.sessions.get(self.session_key) == self.grounds.sessions.get(self.session_key)

    def catch_up(self, now: Grounds) -> None:
        table = self.page.visitor.table
        if not self.stands_on(now):
            self.is_admitted = False
        elif table.revision < now.revision:
            table.revision, table.length, table.moved_at = now.revision, now.length, now.moved_at
            self.fragments = self.page.fragments()


class Audience:
    def __init__(self, table_id: int) -> None:
        self.listeners: set[Listener] = set()
        self.has_changed = asyncio.Event()
        # Taps wait here, so that those at a slow table do not take every thread.
        self.turn = asyncio.Lock()
        self._table_id = table_id
        self.task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        tell = partial(asyncio.get_running_loop().call_soon_threadsafe, self.has_changed.set)
        with watching(self._table_id, tell):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await self.has_changed.wait()
                is_idle = not self.has_changed.is_set()
                self.has_changed.clear()
                listeners = list(self.listeners)
                await on_a_thread(drawing, self._draw, listeners, is_idle)
                for listener in listeners:
                    listener.has_news.set()

    def _draw(self, listeners: list[Listener], is_idle: bool) -> None:
        try:
            now = grounds_of(self._table_id, [listener.session_key for listener in listeners])
            for listener in listeners:
                listener.catch_up(now)
            if is_idle:
                # The process whose bots were to move may have died.
                nudge(listeners[0].page.visitor.table)
        except Exception as error:  # Each page asks again, and is told what is wrong.
            if not outage_behind(error):
                logger.exception("Table %s could not be drawn.", self._table_id)
            for listener in listeners:
                listener.is_admitted = False


@contextmanager
def listening(table_id: int, listener: Listener) -> Iterator[Audience]:
    """Call it in the event loop."""
    audience = _audiences[table_id] = _audiences.get(table_id) or Audience(table_id)
    audience.listeners.add(listener)
    # The table may have changed while this page was being drawn.
    audience.has_changed.set()
    try:
        yield audience
    finally:
        audience.listeners.remove(listener)
        if not audience.listeners:
            _audiences.pop(table_id).task.cancel()
