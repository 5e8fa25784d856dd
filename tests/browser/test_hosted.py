"""The hosted set-up for real: PostgreSQL, two web processes, two workers and a TLS proxy."""

import http.client
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.db import connection
from playwright.sync_api import expect

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.copying import own_copy
from designlab.simulations.models import Simulation
from designlab.simulations.starting import start_simulation
from designlab.web.tables.audience import HEARTBEAT_SECONDS
from tests.browser.proxy import proxy
from tests.browser.server import HOST, Server, free_port
from tests.browser.steps import create_account, create_game, join_table, press
from tests.library.sites import Site, new_database

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hosted(browser, tmp_path_factory):
    """Everything starts at once, on an empty database and folder."""
    folder, port = tmp_path_factory.mktemp("hosted"), free_port()
    with ExitStack() as stack:
        database = stack.enter_context(new_database("postgresql"))
        shared = {
            "DATABASE_URL": database,
            "DESIGNLAB_DATA": str(folder / "data"),
            "DESIGNLAB_URL": f"https://{HOST}:{port}",
        }
        processes = [Server(tmp_path_factory.mktemp("process"), **shared) for _ in range(4)]
        webs, workers = processes[:2], processes[2:]
        for process in processes:
            serve = ["serve", "--no-browser", "--port", str(process.port)]
            process.launch(*serve if process in webs else ["worker"])
            stack.callback(process.stop)
        for web in webs:
            web.wait_until_ready()
        url = stack.enter_context(proxy(folder / "proxy", port, webs))
        with browser.new_context(ignore_https_errors=True) as context:
            assert webs[0].first_account_link == webs[1].first_account_link
            create_account(context.new_page(), webs[0].first_account_link, "host")
            signed_in = context.storage_state()
        yield SimpleNamespace(
            url=url,
            webs=webs,
            workers=workers,
            signed_in=signed_in,
            site=Site(folder / "data", database),
        )


@pytest.fixture
def server(hosted):
    return hosted


@pytest.fixture
def host(hosted, device):
    return device(ignore_https_errors=True, storage_state=hosted.signed_in)


def ask(web, path, source="127.0.0.1", **headers):
    """Straight to a web process, past the proxy."""
    client = http.client.HTTPConnection("127.0.0.1", web.port, 30, (source, 0))
    client.request("GET", path, headers={"Host": HOST, **headers})
    answer = client.getresponse()
    client.close()
    return answer


def eventually(holds):
    for _ in range(1200):
        if holds():
            return
        time.sleep(0.2)
    raise AssertionError("It never came to hold.")


def test_a_move_crosses_from_one_web_process_to_the_other(hosted, device, tmp_path):
    with ExitStack() as stack:
        pinned = [
            stack.enter_context(proxy(tmp_path / str(web.port), free_port(), [web]))
            for web in hosted.webs
        ]
        host = device(base_url=pinned[0], ignore_https_errors=True, storage_state=hosted.signed_in)
        ana = device(base_url=pinned[1], ignore_https_errors=True)
        host.goto(create_game(host, "Moths") + "tables/new/")
        press(host, "Open the table")
        join_table(ana, host, "Ana")
        host.get_by_role("button", name="Start the game").click()
        expect(ana.get_by_role("log")).to_be_visible()
        assert (host.url.startswith(pinned[0]), ana.url.startswith(pinned[1])) == (True, True)

        for number, (mover, other) in enumerate([(host, ana), (ana, host)] * 3, start=1):
            mover.get_by_role("button", name="Roll d20").click()
            # Each stream also looks at the database at every heartbeat, which must not pass this.
            rolls = other.get_by_role("log").get_by_text("d20")
            expect(rolls).to_have_count(number, timeout=HEARTBEAT_SECONDS * 1000 * 2 / 3)


def test_only_https_from_a_known_proxy_is_served(hosted, host):
    answer = host.goto("/")
    assert "max-age=" in answer.headers["strict-transport-security"]
    assert {cookie["secure"] for cookie in host.context.cookies()} == {True}
    web, forwarded = hosted.webs[0], {"X-Forwarded-Proto": "https"}
    assert ask(web, "/sign-in/").getheader("Location") == f"{hosted.url}/sign-in/"
    assert ask(web, "/healthz").status == 200
    assert ask(web, "/sign-in/", **forwarded).status == 200
    assert ask(web, "/sign-in/", "127.0.0.2", **forwarded).status == 400
    assert "If 127.0.0.2 is your proxy" in web.log.read_text()


def test_the_site_carries_on_while_a_web_process_is_down(hosted, host):
    hosted.webs[0].kill()
    try:
        for title in ("One", "Two"):
            create_game(host, title)
    finally:
        hosted.webs[0].start()


def test_web_processes_and_workers_outlive_their_connections(hosted, host, django_db_blocker):
    with django_db_blocker.unblock(), hosted.site.entered():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        create_game(host, "Afterwards")
        game = own_copy(Game.objects.get(slug="red-handed"), User.objects.get())
        simulation = start_simulation(game.versions.get(label="3.3"), games=60)
        eventually(Simulation.objects.filter(pk=simulation.pk, games_played=60).exists)
    assert [each.process.poll() for each in [*hosted.webs, *hosted.workers]] == [None] * 4


def test_it_is_backed_up_while_it_runs_and_restored_on_a_laptop(hosted, host, tmp_path):
    create_game(host, "Taken home")
    hosted.webs[0].command("backup", tmp_path / "site.zip")
    laptop = Server(tmp_path)
    laptop.command("restore", tmp_path / "site.zip")
    assert "Exported Taken home" in laptop.command("export_game", "taken-home", tmp_path / "a.zip")
