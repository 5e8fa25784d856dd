"""Things that many browser tests do on the way to what they test."""

from tests.factories import PASSWORD


def create_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("heading", name="My games").wait_for()


def create_game(page, title):
    """Gives the game's path."""
    page.goto("/games/new/")
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Create game").click()
    page.get_by_role("heading", name="Where you left off").wait_for()
    return page.evaluate("location.pathname")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > screen.width")
