import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server

PLAYED_GAME = """
from designlab.designs.games import create_game
from tests.factories import make_user, make_version
from tests.web.compare.plays import play

game = create_game(make_user("owner"), "Moths")
make_version(game, "1.0")
print(play(make_version(game, "2.0"), fun=[4]).get_absolute_url())
type(game).objects.filter(pk=game.pk).update(is_sample=True)
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("compare"), DESIGNLAB_NO_WORKER="").start()
    yield server
    server.stop()


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for path in lists for child in path.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.slow
def test_a_dot_opens_its_playtest_and_the_tables_need_no_script(server, device):
    address = server.command("shell", "--no-imports", "-c", PLAYED_GAME).split()[-1]
    page = device()
    page.goto("/games/moths/compare/")
    page.locator("#fun").scroll_into_view_if_needed()
    dot = page.locator("#fun .scatterlayer .point").last.bounding_box()
    page.touchscreen.tap(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    expect(page).to_have_url(server.url + address)

    plain = device(java_script_enabled=False)
    plain.goto("/games/moths/compare/")
    plain.locator("#fun summary").click()
    expect(plain.locator(f'#fun table a[href="{address}"]')).to_be_visible()


@pytest.mark.slow
def test_red_handed_fills_in_by_itself_and_the_worker_ends_with_the_server(server, device):
    page = device()
    page.goto("/games/red-handed/compare/?a=2.0&b=3.3")
    expect(page.locator("#bots-in-short")).to_contain_text("Killer wins: up", timeout=600_000)
    page.locator("#bots summary", has_text="Endings").click()
    bar = page.locator("#bots-endings .bars .point path").first
    expect(bar).to_have_css("fill", "rgb(0, 114, 178)")
    page.emulate_media(color_scheme="dark")
    expect(bar).to_have_css("fill", "rgb(86, 180, 233)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    if Path("/proc/thread-self/children").exists():
        (worker,) = children_of(server.process.pid)
        server.kill()
        for _ in range(600):
            if not is_running(worker):
                break
            time.sleep(0.1)
        assert not is_running(worker)
