"""A hall with no signal. The line itself is cut, so the service worker has no way round."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.cut_line import unreliable_line
from tests.browser.steps import create_account, create_game, follow, join_table, overflows, press
from tests.factories import PASSWORD
from tests.pictures import picture_bytes

pytestmark = pytest.mark.slow

PHOTO = {"name": "board.png", "mimeType": "image/png", "buffer": picture_bytes()}
CACHED_PAGES = """async () => {
  const caching = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(caching)).flat().map(({ url }) => new URL(url).pathname);
}"""
_visitors = itertools.count(1)


@pytest.fixture
def line(server):
    with unreliable_line(server) as line:
        yield line


@pytest.fixture
def phone(designer, line):
    """Signed in, on a site that counts as hosted."""
    return designer(base_url=line.secure_url)


def keep_offline(page, game):
    page.goto(game)
    press(page, "Keep offline")
    expect(page.get_by_text("Ready on this device")).to_be_visible()


def reopened(page, address):
    fresh = page.context.new_page()
    page.close()
    fresh.goto(address)
    return fresh


def waiting(page):
    return page.get_by_label("Entries on this device")


def log_play(page, **scores):
    for seat, (name, score) in enumerate(scores.items(), start=1):
        page.get_by_label(f"Seat {seat} name").fill(name)
        page.get_by_label(f"Seat {seat} score").fill(str(score))
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="Kept on this device")).to_be_visible()


def answer(page, words):
    page.get_by_role("textbox", name="frustrated you").fill(words)
    press(page, "Send my answers")
    expect(page.get_by_role("heading", name="Kept on this device")).to_be_visible()


def jot(page, text):
    page.get_by_label("Jot a note").fill(text)
    press(page, "Save")
    expect(page.get_by_label("Jot a note")).to_have_value("")


def write_rules(page, game, text):
    page.goto(game + "rules/")
    press(page, "Write the rules")
    page.get_by_label("Rules, in Markdown").fill(text)
    press(page, "Done")
    page.get_by_role("link", name="Publish").first.wait_for()


def sign_out(page):
    page.locator(".site-header summary").click()
    press(page, "Sign out")


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def test_a_day_in_a_hall_arrives_once_with_its_date(phone, line):
    phone.goto("/games/red-handed/")
    press(phone, "Copy to my notebook")
    phone.wait_for_url("**/games/red-handed-*/")
    game = phone.evaluate("location.pathname")
    keep_offline(phone, game)
    line.signal = "none"
    phone.clock.set_system_time("2021-03-04T12:00")

    page = reopened(phone, "/")
    follow(page, "Red Handed")
    follow(page, "Rules")
    expect(page.locator(".rulebook section").first).to_be_visible()
    follow(page, "Cards")
    expect(page.locator(".card-face").first).to_be_visible()
    page.goto(game + "compare/")
    expect(page.get_by_role("heading", name="That page needs a connection")).to_be_visible()

    page.goto(game + "playtests/log/")
    press(page, "Add a seat")
    page.get_by_label("Photos").set_input_files(PHOTO)
    log_play(page, Ana=1, Ben=2, Cy=3, Di=4, Eve=5)
    press(page, "Log another play")
    expect(page.get_by_label("Seat 1 score")).to_have_value("")
    log_play(page, Ana=9, Ben=2)
    follow(page, "Feedback")
    answer(page, "The first tester's words")
    press(page, "Pass to the next person")
    assert "first tester" not in page.content()
    expect(page.get_by_role("textbox", name="frustrated you")).to_have_value("")
    answer(page, "The second tester's words")
    page = reopened(page, game)
    page.locator(".jot [type=file]").set_input_files(PHOTO)
    jot(page, "Too slow at five")
    expect(waiting(page)).to_contain_text("5 entries waiting")
    assert "tester's words" not in page.content()
    assert not overflows(page)

    # Weeks later, with a new CSRF cookie, two tabs, and the first two answers lost.
    other = page.context.new_page()
    page.close()
    other.clock.set_system_time("2021-03-30T12:00")
    other.context.clear_cookies(name="designlab_csrf")
    line.cuts += [1, 1]
    line.signal = "good"
    page = other.context.new_page()
    for tab in (other, page):
        tab.goto("/", wait_until="commit")
    for tab in (other, page):
        tab.get_by_role("heading", name="My games").wait_for()
    for _ in range(3):
        page.evaluate("outbox.send()")
    assert (line.cuts, page.evaluate("outbox.all()")) == ([], [])

    page.goto(game + "playtests/")
    plays = page.locator(".plays > li").filter(has_text="4 Mar 2021")
    expect(plays).to_have_count(2)
    expect(plays.filter(has_not_text="Eve")).to_contain_text("2 responses")
    plays.filter(has_text="Eve").locator("h2 a").click()
    expect(page.locator(".photos img")).to_have_count(1)
    page.goto(game + "feedback/")
    for words in ("first tester's", "second tester's"):
        expect(page.get_by_role("article").filter(has_text=words)).to_have_count(1)
    page.goto(game + "journal/?show=note")
    note = page.get_by_role("article").filter(has_text="Too slow at five")
    expect(note).to_contain_text("4 Mar")
    expect(note.locator("img")).to_have_count(1)


def test_wifi_that_hangs_gives_the_copy_and_keeps_the_entry(phone, line):
    game = create_game(phone, "Moths")
    keep_offline(phone, game)
    line.signal = "hanging"
    phone.goto(game + "playtests/log/")
    log_play(phone, Ana=3, Ben=1)
    line.signal = "good"
    expect(phone.get_by_role("heading", name="Sent", exact=True)).to_be_visible()
    phone.goto(game + "playtests/")
    expect(phone.locator(".plays > li")).to_have_count(1)


def test_on_plain_http_open_pages_queue_too(designer, device, line):
    page, tester = designer(base_url=line.url), device(base_url=line.url)
    game = create_game(page, "Moths")
    press(page, "Keep offline")
    expect(page.get_by_text("A copy needs a site with HTTPS")).to_be_visible()
    page.goto(game + "feedback/ask/")
    code = page.get_by_label("This game's feedback link").input_value()
    tester.goto(code[code.index("/f/") :])
    page.clock.set_system_time("2021-03-03T22:00")
    page.goto(game + "playtests/log/")
    line.signal = "none"
    page.clock.set_system_time("2021-03-04T12:00")
    log_play(page, Ana=3, Ben=1)
    press(page, "Log another play")
    page.get_by_role("button", name="Same group as last time").click()
    expect(page.get_by_label("Seat 2 name")).to_have_value("Ben")
    # Exactly alike, and still another play.
    log_play(page, Ana=3, Ben=1)
    press(page, "Log another play")
    for _ in range(2):
        answer(tester, "Too long")
        press(tester, "Pass to the next person")
    expect(waiting(tester)).to_contain_text("2 entries waiting")
    assert "Too long" not in tester.content()

    line.signal = "good"
    expect(waiting(tester)).to_contain_text("2 entries sent")
    expect(waiting(page)).to_contain_text("2 entries sent")
    page.goto(game + "playtests/")
    expect(page.locator(".plays > li")).to_contain_text(["4 Mar 2021"] * 2)
    expect(page.locator(".plays > li")).to_have_count(2)
    page.goto(game + "feedback/")
    expect(page.get_by_role("article")).to_have_count(2)


def test_a_form_that_came_back_with_a_mistake_still_empties_with_no_signal(designer, line):
    page = designer(base_url=line.url)
    page.goto(create_game(page, "Moths") + "playtests/log/")
    page.get_by_label("Seat 1 score").fill("plenty")
    page.get_by_label("Notes").fill("Only the first")
    press(page, "Save playtest")
    expect(page.locator("[data-error-summary]")).to_be_focused()
    line.signal = "none"
    log_play(page, Ana=3, Ben=1)
    press(page, "Log another play")
    expect(page.get_by_label("Seat 1 score")).to_be_visible()
    expect(page.get_by_label("Seat 1 score")).to_have_value("")
    expect(page.locator("[data-error-summary], .field-error")).to_have_count(0)
    log_play(page, Ana=1, Ben=3)
    line.signal = "good"
    page.evaluate("outbox.send()")
    page.goto(page.url.split("log/")[0])
    expect(page.locator(".plays > li")).to_contain_text(["Ben won", "Ana won"])
    expect(page.locator(".plays > li").filter(has_text="Only the first")).to_have_count(1)


def test_signing_out_warns_clears_the_copy_and_keeps_entries_from_others(phone, line):
    name = phone.locator(".site-header summary").inner_text()
    game = create_game(phone, "Secret Moths")
    keep_offline(phone, game)
    phone.goto("/")
    # Its sending fails until the signal is good again, though pages load.
    phone.context.route("**/notes/new/", lambda route: route.abort())
    jot(phone, "A private thought")
    sign_out(phone)
    expect(phone.get_by_text("1 entry has not been sent")).to_be_visible()
    press(phone, "Sign out, keep for later")
    phone.get_by_role("link", name="Sign in").first.wait_for()
    assert [path for path in phone.evaluate(CACHED_PAGES) if path.startswith(game)] == []
    phone.context.unroute("**/notes/new/")
    line.signal = "none"
    phone.goto(game + "offline/")
    assert "Secret Moths" not in phone.content()
    assert "connection" in phone.locator("body").inner_text()

    line.signal = "good"
    create_account(phone, "/sign-up/", f"visitor{next(_visitors)}")
    phone.evaluate("waiting.send()")
    phone.goto("/notes/")
    phone.evaluate("waiting.send()")
    assert "private thought" not in phone.content()
    expect(waiting(phone)).to_have_count(0)
    sign_out(phone)
    follow(phone, "Sign in")
    sign_in(phone, name)
    expect(waiting(phone)).to_contain_text("1 entry sent")
    phone.goto("/notes/")
    expect(phone.get_by_role("article")).to_contain_text("A private thought")


def test_a_refused_entry_waits_to_be_corrected_and_its_answers_wait_for_it(phone, line):
    game = create_game(phone, "Moths")
    keep_offline(phone, game)
    line.signal = "none"
    phone.goto(game + "playtests/log/")
    phone.get_by_label("Photos").set_input_files(PHOTO)
    log_play(phone, Ana="plenty", Ben=1)
    follow(phone, "Feedback")
    answer(phone, "Too long")
    line.signal = "good"
    page = reopened(phone, "/")
    expect(waiting(page)).to_contain_text("1 entry waiting on this device, 1 entry to correct")
    expect(waiting(page)).to_contain_text("Not accepted. Seat 1 score")
    press(page, "Correct")
    expect(page.get_by_label("Seat 1 score")).to_have_value("plenty")
    expect(page.get_by_label("Photos")).not_to_have_value("")
    page.get_by_label("Seat 1 score").fill("7")
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="Ana won")).to_be_visible()
    expect(page.locator(".photos img")).to_have_count(1)
    page.evaluate("outbox.send()")
    page.goto(game + "playtests/")
    expect(page.locator(".plays > li")).to_contain_text(["1 response"])
    assert page.evaluate("outbox.all()") == []


def test_a_mistake_made_with_a_signal_is_shown_at_once_and_nothing_waits(designer):
    page = designer()
    page.goto(create_game(page, "Moths") + "playtests/log/")
    page.get_by_label("Seat 1 score").fill("plenty")
    press(page, "Save playtest")
    expect(page.locator("[data-error-summary]")).to_be_focused()
    page.get_by_label("Seat 1 score").fill("7")
    press(page, "Save playtest")
    expect(page.locator(".scoreboard")).to_contain_text("7")
    assert page.evaluate("outbox.all()") == []


def test_a_binned_game_loses_its_copy_but_not_what_was_entered(phone, device, line):
    game = create_game(phone, "Moths")
    keep_offline(phone, game)
    line.signal = "none"
    phone.goto(game + "playtests/log/")
    log_play(phone, Ana=31, Ben=1)
    laptop = device("desktop")
    laptop.goto("/sign-in/")
    sign_in(laptop, phone.locator(".site-header summary").inner_text())
    laptop.get_by_role("heading", name="My games").wait_for()
    laptop.goto(game + "details/")
    with laptop.expect_navigation():
        laptop.locator("form[action$='/delete/'] button").click()

    line.signal = "good"
    page = reopened(phone, "/offline/")
    expect(waiting(page)).to_contain_text("Moths is in the bin")
    press(page, "Keep as a note")
    expect(waiting(page)).to_contain_text("1 entry sent")
    page.goto("/notes/")
    expect(page.get_by_role("article")).to_contain_text("Seat 1 score: 31")
    wait_for_refresh(page)
    assert [path for path in page.evaluate(CACHED_PAGES) if path.startswith(game)] == []


def wait_for_refresh(page):
    """Twice, since one that was already under way reports too."""
    for _ in range(2):
        page.evaluate("""() => new Promise((resolve) => {
          const workers = navigator.serviceWorker;
          workers.addEventListener("message", ({ data }) => data.isBusy || resolve());
          workers.ready.then(({ active }) => active.postMessage({}));
        })""")


def test_a_copy_follows_the_game_and_goes_with_its_mark(phone, line):
    game = create_game(phone, "Moths")
    keep_offline(phone, game)
    write_rules(phone, game, "# Play\n\nDraw seven.")
    wait_for_refresh(phone)
    assert phone.evaluate(CACHED_PAGES).count(game + "offline/") == 1
    line.signal = "none"
    phone.goto(game + "rules/")
    expect(phone.get_by_text("Draw seven.")).to_be_visible()
    line.signal = "good"
    phone.goto(game)
    press(phone, "Stop keeping")
    phone.get_by_role("button", name="Keep offline").wait_for()
    wait_for_refresh(phone)
    line.signal = "none"
    phone.goto(game + "offline/")
    expect(phone.get_by_text("No game is kept offline yet")).to_be_visible()


def test_the_site_can_be_installed(phone):
    session = phone.context.new_cdp_session(phone)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    for icon in manifest["manifest"]["icons"]:
        assert phone.request.get(icon["url"]).headers["content-type"] == "image/png"


def test_the_worker_sends_what_waits_with_no_page_open(phone, line):
    game = create_game(phone, "Moths")
    keep_offline(phone, game)
    session = phone.context.new_cdp_session(phone)
    registered = []
    session.on("ServiceWorker.workerRegistrationUpdated", registered.append)
    session.send("ServiceWorker.enable")
    line.signal = "none"
    phone.goto(game)
    jot(phone, "Too slow")
    phone.goto("about:blank")
    line.signal = "good"
    registration = next(each for event in registered for each in event["registrations"])
    wake = {"origin": line.secure_url, "tag": "outbox", "lastChance": False}
    session.send(
        "ServiceWorker.dispatchSyncEvent", wake | {"registrationId": registration["registrationId"]}
    )
    assert any("Too slow" in phone.request.get(game + "journal/").text() for _ in range(200))


def test_a_tables_stream_is_untouched_by_the_worker(designer, device, server):
    host = designer(base_url=f"http://localhost:{server.port}")
    game = create_game(host, "Moths")
    keep_offline(host, game)
    host.goto(game + "tables/new/")
    press(host, "Open the table")
    host.locator(".table-code").wait_for()
    assert host.evaluate("Boolean(navigator.serviceWorker.controller)")
    join_table(device(), host, "Ana")
