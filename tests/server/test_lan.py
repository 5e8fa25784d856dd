"""`serve --lan` on a made-up network. Whatever it asks for, its socket here stays on loopback."""

import io
import socket
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from designlab.playtests.log.recording import create_playtest
from designlab.server import run

WIFI = "192.168.1.20"


@pytest.fixture
def serve(db, settings, monkeypatch):
    """Runs the command up to the point at which it would begin to answer."""
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", ["localhost"]
    started, create_server = SimpleNamespace(), socket.create_server

    def listen(address, **options):
        listener = create_server(("127.0.0.1", 0), **options)
        started.interface, started.port = address[0], listener.getsockname()[1]
        return listener

    def answer(server, sockets):
        started.config = server.config
        sockets[0].close()

    monkeypatch.setattr(socket, "create_server", listen)
    monkeypatch.setattr(run._Server, "run", answer)
    monkeypatch.setattr(run, "load_samples", lambda: SimpleNamespace(failures=[]))
    monkeypatch.setattr(run, "prepare_static_files", lambda: None)
    monkeypatch.setattr(run.connections, "close_all", lambda: None)
    monkeypatch.setenv("DESIGNLAB_NO_WORKER", "1")

    def start(*options, network=(WIFI,)):
        monkeypatch.setattr(run, "lan_addresses", lambda: list(network))
        output = io.StringIO()
        call_command("serve", "--no-browser", *options, stdout=output)
        started.said = output.getvalue()
        return started

    return start


def test_without_it_only_this_computer_is_served(serve, client):
    started = serve()
    assert started.interface == "127.0.0.1"
    assert "Only this computer" in started.said
    assert client.get("/", headers={"Host": WIFI}).status_code == 400


def test_with_it_phones_are_served_and_qr_codes_lead_there(serve, client, as_owner, game):
    started = serve("--lan")
    site = f"http://{WIFI}:{started.port}"
    assert started.interface == "0.0.0.0"
    assert f"Phones join at {site}/" in started.said
    assert client.get("/", headers={"Host": WIFI}).status_code == 200
    assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    page = as_owner.get(create_playtest(game).get_absolute_url(), headers={"Host": "localhost"})
    assert f"{site}/f/" in page.text


def test_with_no_network_it_says_so(serve):
    assert "No network was found" in serve("--lan", network=()).said


def test_idle_connections_outlast_the_two_minutes_for_which_caddy_keeps_them(serve):
    assert serve().config.timeout_keep_alive > 120
