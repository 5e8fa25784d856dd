"""Two real web processes on the tests' PostgreSQL."""

import json
import os
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import connection

from designlab.tables import swapping
from designlab.web.tables.audience import HEARTBEAT_SECONDS
from tests.browser.server import Server
from tests.tables.helpers import started
from tests.web.tables.test_secrets import with_every_copy_named

ROLLS = ["roll_d6", "roll_d20"]

pytestmark = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="SQLite has one web process."
)


@pytest.fixture
def web(transactional_db, tmp_path):
    """Starts a web process."""
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    servers = []

    def start(**environment):
        servers.append(Server(tmp_path, DATABASE_URL=url, **environment).start())
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


class Seat:
    def __init__(self, server, link):
        self.port, self.address, self.fragments = server.port, link.get_absolute_url(), []
        # Shorter than the heartbeat, which would also bring the news.
        self.client = HTTPConnection("127.0.0.1", server.port, timeout=HEARTBEAT_SECONDS - 1)
        self.client.request("GET", f"/stream/{link.table_id}{self.address}")
        self.lines = iter(self.client.getresponse().readline, b"")
        self.read_until("table-screen")

    def read_until(self, words):
        while words not in "".join(self.fragments):
            name, data, _ = (next(self.lines).decode().partition(": ")[2] for _ in range(3))
            if name == "ticket\n":
                self.ticket = data.strip()
            elif name == "page\n":
                known = self.fragments + json.loads(data)["new"]
                self.fragments = [known[place] for place in json.loads(data)["order"]]

    def send(self, key, **form):
        client = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Table-Ticket": self.ticket, "Content-Type": "application/x-www-form-urlencoded"}
        client.request("POST", self.address, urlencode({"do": "move", "key": key, **form}), headers)
        return client


def test_moves_made_at_once_in_two_processes_reach_both_and_count_once(web, game):
    table, links = started(game)
    seats = [Seat(web(), link) for link in links]
    for turn in range(1, 11):
        # Each tap goes to both, as its retry might.
        sent = [seat.send(f"{verb} {turn}", verb=verb) for verb in ROLLS for seat in seats]
        assert [client.getresponse().status for client in sent] == [204] * 4
        for seat in seats:
            seat.read_until(f'name="seen" value="{1 + 2 * turn}"')
    assert table.entries.count() == 21


def test_bots_go_on_once_the_database_is_back(web, game):
    import psycopg

    version = with_every_copy_named(game)
    table, links = started(game, version, names=["Ana"], seats=3)
    swapping.hand_to_bot(table, links[0].seat)
    server = web(DESIGNLAB_BOT_SECONDS="0.5")
    Seat(server, links[0]).client.close()
    eventually(lambda: table.entries.count() > 1)

    name = connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        try:
            admin.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            eventually(lambda: "waiting for the database" in server.log.read_text())
        finally:
            admin.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
    before = table.entries.count()
    eventually(lambda: table.entries.count() > before + 1)


def eventually(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.1)
    raise AssertionError("It never came to hold.")
