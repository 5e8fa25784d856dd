"""Things that many browser tests do on the way to what they test."""

from collections import Counter

from playwright.sync_api import expect

from tests.factories import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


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


def join_table(phone, host, name):
    phone.goto("/t/")
    phone.get_by_label("The code").fill(host.locator(".table-code").inner_text())
    press(phone, "Join")
    phone.get_by_label("Your name").fill(name)
    press(phone, "Take a seat")
    expect(host.locator(".chairs")).to_contain_text(name)
    return phone


def count_bytes(page):
    """Gives a function that tells how many the page has been sent since, by open streams too."""
    session, sizes, untold = page.context.new_cdp_session(page), Counter(), Counter()

    def arrived(event):
        # Chromium may tell of the compressed size late. Until then the full size stands for it.
        request, sent = event["requestId"], event["encodedDataLength"]
        sizes[request] += sent - untold.pop(request, 0) if sent else event["dataLength"]
        if not sent:
            untold[request] += event["dataLength"]

    def finished(event):
        sizes[event["requestId"]] = event["encodedDataLength"]

    session.on("Network.dataReceived", arrived)
    session.on("Network.loadingFinished", finished)
    session.send("Network.enable")
    return sizes.total


def play_to_the_end(phones):
    """Each phone keeps pressing the first thing that it is offered."""
    for _ in range(2_000):
        if all(phone.locator(".result").count() for phone in phones):
            return
        for phone in phones:
            phone.evaluate("document.querySelector('.dock .offer button')?.click()")
        phones[0].wait_for_timeout(50)
    raise AssertionError("The game did not end.")


def open_sample_table(page, slug, version, seats=2):
    """A digital table with bots in every other seat, which starts at once."""
    page.goto(f"/games/{slug}/tables/new/?version={version}&seats={seats}&plays=on&bots=all")
    page.get_by_role("button", name="Open the table").click()
    page.locator(".play").wait_for()


def edit_sample_cell(page, slug, list_name, card, column, text):
    """Copies a sample, changes one cell in a draft, and gives the copy's path."""
    page.goto(f"/games/{slug}/")
    press(page, "Copy to my notebook")
    page.wait_for_url(f"**/games/{slug}-*/")
    game = page.evaluate("location.pathname")
    page.goto(game + "cards/")
    page.get_by_role("button", name="Edit").click()
    page.locator("#card-editor").wait_for()
    page.get_by_label("Lists").get_by_role("link", name=list_name).click()
    page.get_by_role("link", name=f"Open {card}").click()
    page.get_by_label(column, exact=True).fill(text)
    page.get_by_role("button", name="Save").first.click()
    page.locator("#card-editor").wait_for()
    return game


def open_draft_table(page, game, mode, friend):
    """Two players on this one device."""
    page.goto(f"{game}tables/new/?version=draft&mode={mode}&seats=2&plays=on")
    press(page, "Open the table")
    page.get_by_label("Name in seat 2").fill(friend)
    press(page, "Start the game")


def open_named_table(page, slug, version, mode, names):
    """Everyone shares this device."""
    page.goto(f"/games/{slug}/tables/new/?version={version}&mode={mode}&seats={len(names)}")
    press(page, "Open the table")
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Name in seat {number}").fill(name)
    page.locator("[name=do][value=begin]").click()
    page.locator(".play").wait_for()


def tap_board(page, verb, **values):
    """Taps the first mark that sends this action."""
    inputs = {"verb": verb} | {f"field-{name}": value for name, value in values.items()}
    having = "".join(f":has([name='{name}'][value='{value}'])" for name, value in inputs.items())
    form = page.locator(f"form[id^=mark-]{having}").first
    page.locator(f"[data-sends={form.get_attribute('id')}]").tap()
