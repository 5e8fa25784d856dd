"""A table's event stream: a raw ASGI route, because a Django view would hold a thread.

`/stream/<table's id>/<page's address>` is let in by that page's own view, with all its checks.
From then on it is sent the fragments of that page that change.
"""

import asyncio
import re
import secrets
import zlib
from collections.abc import Awaitable, Callable
from threading import Event
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import parse_cookie

from designlab.tables.changes import wake_all
from designlab.web.tables.audience import Audience, Listener, drawing, listening, on_a_thread
from designlab.web.tables.fragments import Differences
from designlab.web.tables.grounds import grounds_of
from designlab.web.tables.views import ADMIT

PREFIX = "/stream/"
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_ADDRESS = re.compile(
    r"/stream/(\d{1,18})(/(?:s/[\w-]+|screen/[\w-]+|games/[\w-]+/tables/\d+)/)", re.ASCII
)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

# The open streams, by a secret that each has been told, and with which its page signs its moves.
tickets: dict[bytes, tuple[Audience, Listener]] = {}
_stopping = Event()


def end_streams() -> None:
    """A server that is stopping waits for every response, and these would never finish."""
    _stopping.set()
    wake_all()


async def stream(django: Application, scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        await answer(send, 405)
    elif not (address := _ADDRESS.fullmatch(scope["path"])):
        await answer(send, 404)
    else:
        await _Stream(django, scope | {"path": address[2]}, int(address[1]), send).run(receive)


async def answer(send: Send, status: int, text: str = "", *headers: tuple[bytes, bytes]) -> None:
    plain = [(b"content-type", b"text/plain; charset=utf-8"), *headers]
    await send({"type": "http.response.start", "status": status, "headers": plain})
    await send({"type": "http.response.body", "body": text.encode()})


class _Stream:
    def __init__(self, django: Application, scope: Message, table_id: int, send: Send) -> None:
        self._django, self._scope, self._table_id, self._send = django, scope, table_id, send
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        self._session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        self._ticket = secrets.token_urlsafe().encode()
        self._differences = Differences()
        self._refusal = 404
        # The first push repeats the whole page. The window is small because each stream keeps one.
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        self._gzip = zlib.compressobj(3, wbits=16 + 12, memLevel=5) if takes_gzip else None

    async def run(self, receive: Receive) -> None:
        if not (listener := await self._admit()):
            await answer(self._send, self._refusal)
            return
        headers = [*HEADERS, (b"content-encoding", b"gzip")] if self._gzip else HEADERS
        await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        jobs = [
            asyncio.ensure_future(self._keep_up(listener)),
            asyncio.ensure_future(_until_disconnected(receive)),
        ]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
        rest = self._gzip.flush() if self._gzip else b""
        await self._send({"type": "http.response.body", "body": rest})

    async def _admit(self) -> Listener | None:
        """The grounds are read first, so that a change while the view decides is not missed."""
        admitted: list[Any] = []

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def note_status(message: Message) -> None:
            if message.get("status", 0) >= 400:
                self._refusal = message["status"]

        try:
            grounds = await on_a_thread(drawing, grounds_of, self._table_id, [self._session_key])
        except (DatabaseError, InterfaceError):
            self._refusal = 503
            return None
        await self._django(self._scope | {ADMIT: admitted.extend}, no_body, note_status)
        if not admitted or admitted[0].visitor.table.pk != self._table_id:
            return None
        page, fragments = admitted
        return Listener(page, self._session_key, grounds, fragments)

    async def _keep_up(self, listener: Listener) -> None:
        await self._event(b"ticket", self._ticket)
        while True:
            with listening(self._table_id, listener) as audience:
                tickets[self._ticket] = audience, listener
                try:
                    await self._push(listener)
                finally:
                    del tickets[self._ticket]
            again = None if _stopping.is_set() else await self._admit()
            # With a change of session the browser's cookies may have changed, so it must ask anew.
            if (
                not again
                or again.page.changed_session
                or not listener.has_session_of(again.grounds)
            ):
                return
            listener = again

    async def _push(self, listener: Listener) -> None:
        sent = None
        while listener.is_admitted and not _stopping.is_set():
            listener.has_news.clear()
            if listener.fragments is sent:
                await self._event(b"beat", b"still here")
            else:
                sent = listener.fragments
                await self._event(b"page", self._differences.to(sent))
            await listener.has_news.wait()

    async def _event(self, name: bytes, data: bytes) -> None:
        event = b"event: %s\ndata: %s\n\n" % (name, data)
        if self._gzip:
            # A full flush, so that no event's size says anything about the ticket.
            event = self._gzip.compress(event) + self._gzip.flush(zlib.Z_FULL_FLUSH)
        await self._send({"type": "http.response.body", "body": event, "more_body": True})


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
