import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.http import HttpResponse
from django.urls import reverse

from designlab.web.tables import turns


def scope_of(path, *headers):
    usual = {"type": "http", "method": "POST", "http_version": "1.1", "query_string": b""}
    return usual | {"path": path, "headers": [(b"table-live", b"1"), *headers]}


def test_only_the_small_requests_of_a_tables_page_take_turns():
    seat = reverse("seat", args=["token"])
    for path in (seat, reverse("table", args=["moths", 1]), reverse("shared_screen", args=["t"])):
        assert turns.is_quick(scope_of(path))
    assert not turns.is_quick(scope_of(seat, (b"content-length", b"2000000")))
    assert not turns.is_quick(scope_of(reverse("seat_file", args=["token", "a.png"])))


def test_a_slow_table_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    other_is_answered, bodies = Event(), []

    def django(environ, start_response):
        if environ["PATH_INFO"] == "/slow/":
            other_is_answered.wait(30)
        start_response("200 OK", [])
        response = HttpResponse(environ["PATH_INFO"].encode() + environ["wsgi.input"].read())
        response.close = lambda: None
        return response

    async def send(message):
        if "body" in message:
            bodies.append(message["body"])
            other_is_answered.set()

    async def ask(application, path):
        pieces = asyncio.Queue()
        pieces.put_nowait({"type": "http.request", "body": b"do=", "more_body": True})
        pieces.put_nowait({"type": "http.request", "body": b"move"})
        await application(scope_of(path), pieces.get, send)

    async def both():
        application = turns.InTurn(django)
        await asyncio.gather(ask(application, "/slow/"), ask(application, "/other/"))

    # Playwright may be keeping an event loop in this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, both()).result()
    assert bodies == [b"/other/do=move", b"/slow/do=move"]
