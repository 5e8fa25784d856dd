"""The site's ASGI routes in this process, and pages that use them as table.js does."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Thread
from urllib.parse import urlencode

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.test import Client

from designlab.tables import changes
from designlab.web.tables import audience, moves, stream

PATIENCE_SECONDS = 60


class Site:
    """One thread does all the database work, since SQLite in memory does not wait for its locks."""

    def __init__(self, monkeypatch):
        self.thread = ThreadPoolExecutor(1)
        self.django = WSGIMiddleware(get_wsgi_application())
        self.django.executor = self.thread
        for module, threads in [(audience, "drawing"), (stream, "drawing"), (moves, "thinking")]:
            monkeypatch.setattr(module, threads, self.thread)
        monkeypatch.setattr(stream, "_stopping", stream.Event())
        # On PostgreSQL the listener would outlive the test. The tests of real servers cover it.
        monkeypatch.setattr(changes, "_start_listener", lambda: None)
        self.loop = asyncio.new_event_loop()
        self.running = Thread(target=self.loop.run_forever, daemon=True)
        self.running.start()
        self.streams = []

    def do(self, job, *arguments, **named):
        result = self.thread.submit(job, *arguments, **named).result()
        changes.wake_all()
        return result

    def start(self, route, address, method, headers, body=b""):
        """Gives the job, and a queue of the messages that it sends."""
        messages, unread = Queue(), [{"type": "http.request", "body": body, "more_body": False}]
        headers = {"host": "testserver", "content-length": str(len(body))} | headers
        scope = {
            **{"type": "http", "http_version": "1.1", "query_string": b""},
            **{"path": address, "method": method},
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }

        async def receive():
            return unread.pop() if unread else await asyncio.Event().wait()

        async def send(message):
            messages.put(message)

        job = route(self.django, scope, receive, send)
        return asyncio.run_coroutine_threadsafe(job, self.loop), messages

    def open(self, table, address, client=None, method="GET", **headers):
        return OpenPage(self, table, address, client or Client(), method, headers)

    def close(self):
        stream.end_streams()
        for job in self.streams:
            job.result(PATIENCE_SECONDS)
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.01), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.running.join()
        self.loop.close()
        self.thread.submit(connections.close_all).result()
        self.thread.shutdown()


class OpenPage:
    def __init__(self, site, table, address, client, method, headers):
        self.site, self.address, self.client = site, address, client
        self.fragments, self.events, self.ticket, self.is_open = [], [], "", True
        site.do(client.get, address)
        self.cookie = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
        job, self.messages = site.start(
            stream.stream, f"/stream/{table.pk}{address}", method, {"cookie": self.cookie} | headers
        )
        site.streams.append(job)
        self.status = self.messages.get(timeout=PATIENCE_SECONDS)["status"]
        self.read_until(lambda: self.fragments)

    @property
    def html(self):
        return "".join(self.fragments)

    @property
    def revision(self):
        return int(re.search(r'data-revision="(\d+)"', self.html)[1])

    def read_until(self, is_there=lambda: False):
        """Or until the stream ends. Gives every byte that came."""
        first = len(self.events)
        while self.is_open and not is_there():
            message = self.messages.get(timeout=PATIENCE_SECONDS)
            self.is_open = message.get("more_body", False)
            self.events.append(event := message.get("body", b"").decode())
            name, _, data = event.removeprefix("event: ").partition("\ndata: ")
            if name == "ticket":
                self.ticket = data.strip()
            elif name == "page":
                known = self.fragments + json.loads(data)["new"]
                self.fragments = [known[place] for place in json.loads(data)["order"]]
        return "".join(self.events[first:])

    def catch_up(self, table):
        self.site.do(table.refresh_from_db)
        return self.read_until(lambda: self.revision >= table.revision)

    def tap(self, form):
        """Gives the answer's status and text."""
        headers = {
            **{"cookie": self.cookie, "table-live": "1", "table-ticket": self.ticket},
            "content-type": "application/x-www-form-urlencoded;charset=UTF-8",
            "x-csrftoken": self.client.cookies["designlab_csrf"].value,
        }
        body = urlencode(form, doseq=True).encode()
        job, messages = self.site.start(moves.post, self.address, "POST", headers, body)
        job.result(PATIENCE_SECONDS)
        start, *rest = messages.queue
        return start["status"], b"".join(each.get("body", b"") for each in rest).decode()
