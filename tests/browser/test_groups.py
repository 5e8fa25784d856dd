"""A teacher and a class, from an empty site to a logged play."""

from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import create_account, follow, overflows, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

CLASS_SIZE = 24


@pytest.fixture
def server(tmp_path):
    """Closed to sign-ups, as a site is at first."""
    server = Server(tmp_path).start()
    yield server
    server.stop()


def join_without_a_browser(address, number):
    cookies = CookieJar()
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    opener.open(address, timeout=120).close()
    fields = {
        "csrfmiddlewaretoken": next(c.value for c in cookies if c.name == "designlab_csrf"),
        **{"name": f"Student {number}", "username": f"student{number}"},
        **{"password": PASSWORD, "password_again": PASSWORD},
    }
    with opener.open(address, urlencode(fields).encode(), timeout=120) as answer:
        return answer.read().decode()


def check(page):
    page.wait_for_load_state()
    faults = Axe().run(page).response["violations"]
    assert [f["id"] for f in faults if f["impact"] in ("serious", "critical")] == [], page.url
    assert not overflows(page), page.url


def test_a_class_joins_at_once_and_plays_what_is_on_the_shelf(device, server):
    teacher, ada = device("desktop"), device()
    create_account(teacher, server.first_account_link, "teacher")
    follow(teacher, "Make a group")
    teacher.get_by_label("Name of the class or club").fill("Game Design 101")
    press(teacher, "Create group")
    link = teacher.get_by_role("textbox", name="Join link").input_value()
    check(teacher)

    direct = link.replace(server.url, f"http://127.0.0.1:{server.port}")
    with ThreadPoolExecutor(CLASS_SIZE) as phones:
        pages = phones.map(join_without_a_browser, [direct] * CLASS_SIZE, range(CLASS_SIZE))
        assert ["Welcome to Game Design 101" in page for page in pages] == [True] * CLASS_SIZE
    expect(teacher.locator("#arrivals h2")).to_have_text(f"{CLASS_SIZE + 1} members so far")
    follow(teacher, "Add a reference game")
    press(teacher, "Add Camel Up")
    expect(teacher.locator(".tile")).to_contain_text("Camel Up")

    ada.goto(link)
    check(ada)
    ada.get_by_label("Your name").fill("Ada L")
    ada.get_by_label("Username").fill("ada")
    ada.get_by_label("Password", exact=True).fill(PASSWORD)
    ada.get_by_label("Password again").fill(PASSWORD)
    press(ada, "Create account and join")
    ada.get_by_role("heading", name="Reference games").wait_for()
    check(ada)
    follow(ada, "Camel Up")
    ada.get_by_role("link", name="Log a play").wait_for()
    check(ada)
    follow(ada, "Log a play")
    press(ada, "Add a seat")
    ada.get_by_label("Seat 5 name").wait_for()
    ada.get_by_label("Seat 1 score").fill("31")
    press(ada, "Save playtest")
    expect(ada.locator(".scoreboard")).to_contain_text("Ada L")
    check(ada)

    follow(ada, "Camel Up")
    follow(ada, "Start a table")
    ada.get_by_label("Of them, bots").select_option("all")
    press(ada, "Open the table")
    ada.locator(".play").wait_for()
    follow(teacher, "Members")
    teacher.get_by_role("heading", name=f"{CLASS_SIZE + 2} members").wait_for()
    check(teacher)
    follow(teacher, "Change Ada L")
    press(teacher, "Remove from the group")
    expect(ada.get_by_role("heading", name="You are no longer at this table")).to_be_visible()
