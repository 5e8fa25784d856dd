"""A phone on bad Wi-Fi neither loses a tap nor doubles one."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import count_bytes, create_game, join_table

pytestmark = pytest.mark.slow


@pytest.fixture
def phones(designer, device):
    host = designer()
    host.goto(create_game(host, "Moths") + "tables/new/")
    host.get_by_role("button", name="Open the table").click()
    return host, join_table(device(), host, "Ana")


def tap(phone, name):
    phone.get_by_role("button", name=name).click()


def said(phone, words):
    return phone.get_by_role("log").get_by_text(words)


def lose_the_next_reply(phone):
    """The server gets the tap. Gives the taps that were sent."""
    sent = []

    def carry(route):
        if route.request.method == "POST":
            sent.append(route.request.post_data)
        route.continue_()

    phone.route("**/*", carry)
    phone.evaluate("""() => {
        const real = window.fetch;
        window.fetch = async (address, options) => {
            const answer = await real(address, options);
            if (options.method !== "POST") return answer;
            window.fetch = real;
            throw new TypeError("The reply was lost.");
        };
    }""")
    return sent


def test_a_tap_whose_reply_is_lost_counts_once(phones):
    host, ana = phones
    sent = lose_the_next_reply(host)
    tap(host, "Add a seat")
    expect(host.locator(".chair-number")).to_have_count(5)
    tap(host, "Start the game")
    expect(host.get_by_role("log")).to_be_visible()
    assert sent[0] == sent[1]

    sent = lose_the_next_reply(ana)
    tap(ana, "Roll d20")
    expect(ana.get_by_text("Your tap will be sent")).to_be_visible()
    expect(ana.locator(".sending")).to_have_count(0)
    tap(ana, "Next turn")
    expect(said(host, "turn")).to_have_count(1)
    assert sent[0] == sent[1]
    expect(said(host, "d20")).to_have_count(1)


def test_a_move_is_one_request_and_the_other_seat_makes_none(phones):
    host, ana = phones
    tap(host, "Start the game")
    # Starting made the host's stream open again.
    tap(ana, "Next turn")
    for phone in phones:
        expect(said(phone, "turn")).to_have_count(1)
    requests = []
    for phone in phones:
        phone.on("request", lambda request: requests.append(request))
    tap(ana, "Roll d20")
    for phone in phones:
        expect(said(phone, "d20")).to_have_count(1)
    assert [(each.method, each.response().status) for each in requests] == [("POST", 204)]


def test_a_move_that_was_stored_just_before_a_kill_counts_once(phones, server):
    host, ana = phones
    tap(host, "Start the game")
    ana.evaluate("""() => {
        const real = window.fetch;
        window.fetch = async (address, options) => {
            const answer = await real(address, options);
            if (options.method !== "POST") return answer;
            window.fetch = real;
            await new Promise((_, reject) => (window.loseTheReply = reject));
        };
    }""")
    tap(ana, "Roll d20")
    expect(said(host, "d20")).to_have_count(1)
    server.kill()
    try:
        ana.evaluate("loseTheReply(new TypeError())")
    finally:
        server.start()
    expect(ana.locator(".sending")).to_have_count(0)
    tap(ana, "Next turn")
    for phone in phones:
        expect(said(phone, "turn")).to_have_count(1)
        expect(said(phone, "d20")).to_have_count(1)


def test_a_seat_downloads_under_100_kb_with_its_stream(phones, device):
    host, ana = phones
    tap(host, "Start the game")
    phone = device()
    downloaded = count_bytes(phone)
    phone.goto(ana.url)
    tap(host, "Roll d20")
    expect(said(phone, "d20")).to_have_count(1)
    assert 20_000 < downloaded() < 100_000


def test_an_offline_phone_says_so_keeps_its_taps_and_catches_up(phones):
    host, ana = phones
    tap(host, "Start the game")
    expect(ana.get_by_role("log")).to_be_visible()
    ana.context.set_offline(True)
    expect(ana.get_by_text("Reconnecting")).to_be_visible()
    ana.get_by_role("button", name="Roll d20").dblclick()
    tap(ana, "Bored")
    tap(host, "Next turn")
    expect(said(host, "turn")).to_have_count(1)

    # The phone throws the page away while it sleeps.
    address = ana.url
    ana.goto("about:blank")
    ana.context.set_offline(False)
    ana.goto(address)
    expect(ana.locator("#moment h2")).to_have_text("Bored")
    for phone in phones:
        expect(said(phone, "turn")).to_have_count(1)
        expect(said(phone, "d20")).to_have_count(1)
    expect(ana.get_by_text("Reconnecting")).to_be_hidden()


def test_two_people_who_end_the_same_round_score_it_once(phones):
    host, ana = phones
    tap(host, "Start the game")
    for phone in phones:
        phone.get_by_role("spinbutton", name="Ana").fill("7")
    ana.context.set_offline(True)
    expect(ana.get_by_text("Reconnecting")).to_be_visible()
    tap(ana, "End round 1")
    tap(host, "End round 1")
    expect(said(host, "Ana scored 7")).to_have_count(1)
    ana.context.set_offline(False)
    expect(ana.get_by_text("Too late: the game has moved on")).to_be_visible()
    for phone in phones:
        expect(phone.get_by_role("button", name="End round 2")).to_be_visible()
        expect(said(phone, "Ana scored 7")).to_have_count(1)
