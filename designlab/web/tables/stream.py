"""The event stream of a table: a raw ASGI route, because a Django view would hold a thread.

It carries only the table's revision. A page that is behind fetches itself through Django, so
what a seat may see is decided in one place.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.http.request import split_domain_port, validate_host

from designlab.tables.changes import wake_all, watching
from designlab.web import access

PREFIX = "/stream/"
# After this long in silence the link is checked again, and the page told that it is connected.
HEARTBEAT_SECONDS = 15
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_database = ThreadPoolExecutor(1, "table streams")
_stopping = Event()


def end_streams() -> None:
    """A server that is stopping waits for every response, and these would never finish."""
    _stopping.set()
    wake_all()


async def stream(scope: Message, receive: Receive, send: Send) -> None:
    token = scope["path"].removeprefix(PREFIX)
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        await _refuse(send, 400)
    elif scope["method"] != "GET":
        await _refuse(send, 405)
    elif not (found := await _look_up(token)):
        await _refuse(send, 404)
    else:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        jobs = [
            asyncio.ensure_future(_send_revisions(found[0], token, send)),
            asyncio.ensure_future(_until_disconnected(receive)),
        ]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
        await send({"type": "http.response.body"})


async def _send_revisions(table_id: int, token: str, send: Send) -> None:
    loop = asyncio.get_running_loop()
    changes: asyncio.Queue[int | None] = asyncio.Queue()

    def note(revision: int | None) -> None:
        loop.call_soon_threadsafe(changes.put_nowait, revision)

    with watching(table_id, note):
        revision = None
        while not _stopping.is_set():
            if revision is None:
                if not (found := await _look_up(token)):
                    return
                revision = found[1]
            event = f"data: {revision}\n\n".encode()
            await send({"type": "http.response.body", "body": event, "more_body": True})
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    revision = await changes.get()
            except TimeoutError:
                revision = None


async def _look_up(token: str) -> tuple[int, int] | None:
    def look_up() -> tuple[int, int] | None:
        close_old_connections()
        return access.table_to_stream(token)

    return await asyncio.get_running_loop().run_in_executor(_database, look_up)


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": []})
    await send({"type": "http.response.body"})
