"""axe on every main page, full of data: on a phone in the light, and on a desktop in the dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.steps import follow, open_sample_table, overflows, press

pytestmark = pytest.mark.slow

SITE_PAGES = ("/", "/games/new/", "/account/", "/notes/", "/bin/", "/search/?q=moose", "/t/")
SAMPLE_PAGES = (
    "/games/red-handed/diff/?a=2.0&b=3.3",
    "/games/red-handed/compare/?a=2.0&b=3.3",
    "/games/red-handed/problems/1/",
)
GAME_PAGES = """. details/ sharing/ export/ rules/ cards/ odds/ versions/ playtests/ playtests/log/
    playtests/measures/ testers/ playtests/import/ feedback/ feedback/?question=fun feedback/ask/
    feedback/forms/new/ compare/ compare/trend/ simulations/ balance/ journal/ journal/new/
    tables/new/ cover/ pitch/ pitch/quotes/ pitch/preview/"""
DRAFT_PAGES = ". rules/edit/ cards/ cards/import/ parameters/ sheet/ print/ publish/"
TABLES = {
    "red-handed": ("3.3", 4),
    "the-hunt": ("3.1", 3),
    "camel-up": ("first-edition", 3),
    "52-strong": ("reconstruction", 1),
}


def main_pages(page):
    """Leaves the page at each in turn."""
    for address in (*SITE_PAGES, *SAMPLE_PAGES):
        assert page.goto(address).ok, address
        yield
    page.goto("/games/tide-pools/")
    page.get_by_role("button", name="Copy").first.click()
    page.wait_for_url("**/games/tide-pools-*/")
    game = page.url
    for part in GAME_PAGES.split():
        assert page.goto(game + part).ok, part
        yield
    page.goto(game + "rules/")
    press(page, "Edit in a draft")
    page.wait_for_url("**/rules/edit/")
    for part in DRAFT_PAGES.split():
        assert page.goto(f"{game}versions/draft/{part}").ok, part
        yield
    page.goto(game + "playtests/")
    page.locator("main li a[href*='/playtests/']").first.click()
    page.locator("#ask").wait_for()
    yield
    for link in ("Paper form", "Type in answers"):
        follow(page, link)
        page.wait_for_load_state()
        yield
    page.goto(game + "feedback/ask/")
    press(page, "Make the link")
    blind = page.get_by_label("Blind test link").input_value()
    for address in (page.get_by_label("This game's feedback link").input_value(), blind):
        page.goto(address)
        yield
    for part in ("/rules", "/log"):
        page.goto(blind + part)
        yield
    for slug, (version, seats) in TABLES.items():
        open_sample_table(page, slug, version, seats)
        yield
    page.context.clear_cookies()
    for address in ("/", "/sign-in/"):
        page.goto(address)
        yield


@pytest.mark.parametrize(("kind", "colours"), [("phone", "light"), ("desktop", "dark")])
def test_nothing_serious(designer, kind, colours):
    page, axe, found = designer(kind, color_scheme=colours, reduced_motion="reduce"), Axe(), []
    for _ in main_pages(page):
        found += [
            f"{page.url}: {fault['id']} at {fault['nodes'][0]['html'][:200]}"
            for fault in axe.run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        if overflows(page):
            found.append(f"{page.url}: scrolls sideways")
    assert not found, "\n".join(found)
