"""What a tester's phone downloads with an empty cache, with headers and a first push."""

from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Figure
from benchmarks.site import designer, running, the_hunt
from benchmarks.tables import open_hunt_table, play_into_the_game
from designlab.designs.games import create_game
from designlab.designs.referee.engine_input import plugin_of
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.recording import create_playtest
from designlab.tables.seating import join
from designlab.tables.starting import open_table
from tests.browser.chromium import launch_chromium
from tests.browser.server import Server
from tests.browser.steps import count_bytes
from tests.factories import make_version
from tests.symbol_game import CONTENT, SYMBOLS

PLAYERS = ["Player 1", "Player 2", "Player 3", "Player 4"]
# For whatever a page's scripts fetch once it has loaded.
SETTLING_MS = 1000


def seat_among_symbols() -> str:
    game = create_game(designer("host"), "Elements")
    version = make_version(game, "1.0", content=CONTENT)
    table = open_table(game, version, plugin_of(CONTENT), mode="digital", seats=len(PLAYERS))
    seats = [join(table, name) for name in PLAYERS]
    play_into_the_game(table, moves=24)
    return seats[0].get_absolute_url()


def addresses() -> dict[str, str]:
    version = the_hunt(designer("host"))
    waiting, playing = open_hunt_table(version), open_hunt_table(version)
    seats = [join(playing, name) for name in PLAYERS]
    play_into_the_game(playing, moves=60)
    form = feedback_link(create_playtest(version.game, version, PLAYERS))
    return {
        "Feedback form": form.get_absolute_url(),
        "Joining a table": f"/t/{waiting.code}",
        "A table's lobby": join(waiting, PLAYERS[0]).get_absolute_url(),
        "A seat in play": seats[0].get_absolute_url(),
        f"A seat at a sheet with {len(SYMBOLS)} symbols": seat_among_symbols(),
    }


def transfer_of(browser: Browser, name: str, url: str) -> Figure:
    with browser.new_context(viewport={"width": 390, "height": 844}) as phone:
        page = phone.new_page()
        downloaded = count_bytes(page)
        answer = page.goto(url)
        assert answer
        assert answer.ok, f"{url} answered {answer.status}"
        page.wait_for_timeout(SETTLING_MS)
        return Figure(name, downloaded() / 1000, "KB", under=100)


def measure(server: Server) -> Iterator[Figure]:
    pages = addresses()
    with running(server), sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        assert browser, "No Chromium was found. Name one in DESIGNLAB_CHROMIUM."
        figures = [transfer_of(browser, name, server.url + path) for name, path in pages.items()]
    yield from figures
