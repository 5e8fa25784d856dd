import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from designlab import limits
from designlab.server.buffering import Buffered

GONE = {"type": "http.disconnect"}


def piece(body, more=False):
    return {"type": "http.request", "body": body, "more_body": more}


def exchange(messages, headers=(), stops_reading=False):
    """What the application got, or None, and what the visitor got. Then the visitor stalls."""
    got, sent, waiting = [], [], list(messages)

    async def application(scope, receive, send):
        body, more = b"", True
        while more:
            message = await receive()
            body, more = body + message["body"], message["more_body"]
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b"do", "more_body": True})
        await send({"type": "http.response.body", "body": b"ne"})
        got.append((dict(scope["headers"]), body))

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        if stops_reading and "body" in message:
            await asyncio.Future()
        sent.append(message)

    # A browser test may have left an event loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        call = Buffered(application)({"headers": list(headers)}, receive, send)
        thread.submit(asyncio.run, call).result(60)
    return next(iter(got), None), sent[0]["status"], b"".join(m["body"] for m in sent[1:])


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 0.01)


def test_a_request_in_chunks_arrives_whole_and_with_its_length():
    large = bytes(range(256)) * 40_000
    got, status, answer = exchange(
        [piece(b"a", more=True), piece(large)], [(b"transfer-encoding", b"chunked")]
    )
    assert got == ({b"content-length": b"10240001"}, b"a" + large)
    assert (status, answer) == (200, b"done")


def test_a_request_that_is_cut_off_never_arrives():
    got, status, _ = exchange([piece(b"half", more=True), GONE], [(b"content-length", b"8")])
    assert (got, status) == (None, 400)


def test_a_request_that_stalls_times_out():
    got, status, answer = exchange([piece(b"half", more=True)], [(b"content-length", b"8")])
    assert (got, status) == (None, 408)
    assert b"Nothing was saved" in answer


def test_a_visitor_who_stops_reading_does_not_hold_the_application():
    got, _, answer = exchange([piece(b"whole")], stops_reading=True)
    assert (got[1], answer) == (b"whole", b"")


def test_a_request_over_the_limit_is_passed_on_unread_to_be_refused():
    declared = str(limits.REQUEST_BYTES + 1).encode()
    got, _, _ = exchange([], [(b"content-length", declared)])
    assert got == ({b"content-length": declared}, b"")


def test_uploads_under_way_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(limits, "ARRIVING_BYTES", 5)
    got, status, _ = exchange([piece(b"123", more=True)] * 2 + [piece(b"")])
    assert (got, status) == (None, 503)
