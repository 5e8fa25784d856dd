"""Django gets a request only once all of it has come, and is rid of its answer at once.

Waiting for a slow or stalled connection is done here, in the event loop, where it holds no thread.
"""

import asyncio
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from designlab import limits
from designlab.outages import DISK_FULL
from designlab.web.tables.stream import Application, Message, Receive, Send

IN_MEMORY_BYTES = 8 * limits.MEGABYTE
PIECE_BYTES = 256 * 1024
NOT_SAVED = "Nothing was saved. Reload the page to send it again."


class _TurnedAway(Exception):
    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class Buffered:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._waiting_bytes = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with _spool() as answer:
            try:
                start = await self._answer(scope, receive, answer)
            except _TurnedAway as refusal:
                headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
                start = {
                    "type": "http.response.start",
                    "status": refusal.status,
                    "headers": headers,
                }
                await send(start)
                await send({"type": "http.response.body", "body": str(refusal).encode()})
                return
            with suppress(TimeoutError):
                await _deliver(start, answer, send)

    async def _answer(self, scope: Message, receive: Receive, answer: IO[bytes]) -> Message:
        start: Message = {}

        async def keep(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            try:
                answer.write(message.get("body", b""))
            except OSError:
                # Raising here would leave Django's thread waiting to hand over the rest.
                start.clear()

        with _spool() as body:
            length = await self._take_in(scope, receive, body)
            await self._application(_of_length(scope, length), _reader(body, "http.request"), keep)
        if not start:
            raise _TurnedAway(503, DISK_FULL)
        return start

    async def _take_in(self, scope: Message, receive: Receive, body: IO[bytes]) -> int:
        """Gives the length. A request over the limit is left unread, for Django to refuse."""
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        length, more = 0, declared <= limits.REQUEST_BYTES
        try:
            while more and length <= limits.REQUEST_BYTES:
                async with asyncio.timeout(limits.STALLED_SECONDS):
                    message = await receive()
                if message["type"] == "http.disconnect":
                    raise _TurnedAway(400, f"The connection was lost. {NOT_SAVED}")
                piece, more = message.get("body", b""), message.get("more_body", False)
                length += len(piece)
                self._waiting_bytes += len(piece)
                if more and self._waiting_bytes > limits.ARRIVING_BYTES:
                    raise _TurnedAway(503, f"Too many large uploads are under way. {NOT_SAVED}")
                body.write(piece)
        except TimeoutError:
            raise _TurnedAway(408, f"The connection stalled. {NOT_SAVED}") from None
        except OSError:
            raise _TurnedAway(503, DISK_FULL) from None
        finally:
            self._waiting_bytes -= length
        return max(length, declared)


def _spool() -> IO[bytes]:
    """In the data folder, since the system's temporary one may be small, or be memory."""
    return SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(settings.DATA_FOLDER))


def _of_length(scope: Message, length: int) -> Message:
    """Django takes a body that was sent in chunks, with no length, for an empty one."""
    about_length = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in about_length]
    return scope | {"headers": [*headers, (b"content-length", str(length).encode())]}


def _reader(file: IO[bytes], kind: str) -> Receive:
    end = file.tell()
    file.seek(0)

    async def read() -> Message:
        return {"type": kind, "body": file.read(PIECE_BYTES), "more_body": file.tell() < end}

    return read


async def _deliver(start: Message, answer: IO[bytes], send: Send) -> None:
    await send(start)
    read, more = _reader(answer, "http.response.body"), True
    while more:
        piece = await read()
        more = piece["more_body"]
        async with asyncio.timeout(limits.STALLED_SECONDS):
            await send(piece)
