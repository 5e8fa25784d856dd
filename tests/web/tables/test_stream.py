import os
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.db import connection

from designlab.tables import seating, swapping
from designlab.web.tables import stream
from tests.browser.server import Server
from tests.tables.helpers import lobby, started
from tests.web.tables.helpers import answer_to


def test_the_stream_checks_its_host_method_and_token(transactional_db, game):
    token = started(game)[1][0].token
    assert answer_to(token, host="elsewhere.test") == (400, b"")
    assert answer_to(token, method="POST") == (405, b"")
    assert answer_to("wrong") == answer_to("\0") == (404, b"")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The listener would outlive the test.")
@pytest.mark.parametrize("ending", ["revoked", "stopped"])
def test_a_stream_tells_only_revisions_and_ends(transactional_db, game, monkeypatch, ending):
    monkeypatch.setattr(stream, "_stopping", stream.Event())
    table, links = started(game)
    first = table.revision

    def end():
        if ending == "stopped":
            stream.end_streams()
        else:
            swapping.free_seat(table, links[0].seat)
            stream.wake_all()

    status, body = answer_to(links[0].token, then=end)
    revisions = [first] if ending == "stopped" else [first, first + 1]
    assert (status, body.decode()) == (200, "".join(f"data: {n}\n\n" for n in revisions))


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one web process.")
def test_a_change_reaches_a_stream_in_another_process(transactional_db, game, tmp_path):
    table, links = lobby(game, seats=4)
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    server = Server(tmp_path, DATABASE_URL=url).start()
    # Shorter than the heartbeat, which would also bring the news.
    client = HTTPConnection("127.0.0.1", server.port, timeout=stream.HEARTBEAT_SECONDS - 1)
    try:
        client.request("GET", f"/stream/{links[0].token}")
        events = iter(client.getresponse().readline, b"")
        for newcomer in ("Cy", "Di"):
            assert f"data: {table.revision}\n".encode() in events
            seating.join(table, newcomer)
        assert f"data: {table.revision}\n".encode() in events
    finally:
        server.stop()
        client.close()
