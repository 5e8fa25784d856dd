"""Taps and redraws at tables are answered one at a time, on a thread that stays warm.

Every move asks for several at once. On the pages' threads they would take over from each other at
every query, and wait for the event loop at every piece of an answer, so that all finished late.
"""

import asyncio
import re
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from designlab.web.tables.stream import Message, Receive, Send

# After this long the next one goes ahead, so that a slow table holds up no other.
PATIENCE_SECONDS = 0.25
LONGEST_TAP = 50_000
_TABLE_PAGE = re.compile(r"/(s/[^/]+|screen/[^/]+|games/[^/]+/tables/\d+)/")


def is_quick(scope: Message) -> bool:
    """A table's page, asked for by its script, and with no photo."""
    headers = dict(scope["headers"])
    length = headers.get(b"content-length", b"0")
    return (
        b"table-live" in headers
        and b"transfer-encoding" not in headers
        and length.isdigit()
        and int(length) <= LONGEST_TAP
        and bool(_TABLE_PAGE.fullmatch(scope["path"]))
    )


class InTurn:
    """An ASGI application that gives such requests to Django."""

    def __init__(self, django: Any) -> None:
        self._django = django
        self._turn = asyncio.Lock()
        # One pool would hand work to its threads by turns, each with cold caches.
        self._warm = ThreadPoolExecutor(1, "table pages")
        self._spare = ThreadPoolExecutor(3, "slow table pages")
        self._on_warm: Future[list[Message]] | None = None

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        body: Any = BytesIO()
        message: Message = {"more_body": True}
        while message.get("more_body"):
            if (message := await receive())["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
        body.seek(0)
        async with self._turn:
            answer = asyncio.wrap_future(self._start(build_environ(scope, body)))
            await asyncio.wait([answer], timeout=PATIENCE_SECONDS)
        for message in await answer:
            await send(message)

    def _start(self, environ: Any) -> Future[list[Message]]:
        if self._on_warm and not self._on_warm.done():
            return self._spare.submit(self._answer, environ)
        self._on_warm = self._warm.submit(self._answer, environ)
        return self._on_warm

    def _answer(self, environ: Any) -> list[Message]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        response = self._django(environ, start_response)
        try:
            return [start, {"type": "http.response.body", "body": b"".join(response)}]
        finally:
            response.close()
