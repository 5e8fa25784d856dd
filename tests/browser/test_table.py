import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, join_table, overflows, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


def test_three_phones_keep_score_through_a_killed_server(server, designer, device):
    host = designer()
    host.goto(create_game(host, "Moths") + "tables/new/")
    host.get_by_role("button", name="Open the table").click()
    ana, ben = join_table(device(), host, "Ana"), join_table(device(), host, "Ben")
    host.get_by_role("button", name="Start the game").click()

    ana.get_by_role("spinbutton", name="Ana").fill("12")
    ben.get_by_role("button", name="Roll d20").click()
    expect(ana.get_by_role("log")).to_contain_text("d20")
    expect(ana.get_by_role("spinbutton", name="Ana")).to_have_value("12")
    expect(ana.get_by_role("spinbutton", name="Ana")).to_be_focused()

    server.kill()
    try:
        ana.get_by_role("button", name="End round 1").click()
        expect(ben.get_by_text("Reconnecting")).to_be_visible()
    finally:
        server.start()
    expect(ben.get_by_role("log")).to_contain_text("Ana scored 12")
    expect(ben.get_by_role("log").get_by_text("d20")).to_have_count(1)
    expect(ben.get_by_text("Reconnecting")).to_be_hidden()
    expect(ana.get_by_role("spinbutton", name="Ana")).to_have_value("")

    host.get_by_role("button", name="Finish", exact=True).click()
    host.get_by_role("button", name="Highest score wins").click()
    for phone in (host, ana, ben):
        expect(phone.get_by_role("heading", name="Ana wins")).to_be_visible()
        assert not overflows(phone)
    ben.get_by_role("link", name="Give your feedback").click()
    ben.wait_for_url("**/f/*")


def test_a_round_for_four_takes_four_numbers_and_one_tap(designer):
    host = designer()
    host.goto(create_game(host, "Moths") + "tables/new/")
    host.get_by_role("button", name="Open the table").click()
    for seat, name in enumerate(["Ana", "Ben", "Cy"], start=2):
        host.get_by_label(f"Name in seat {seat}").fill(name)
    host.get_by_role("button", name="Start the game").click()
    boxes, points = host.get_by_role("spinbutton"), ["3", "5", "8", "13"]
    expect(boxes).to_have_count(4)
    for box, typed in zip(boxes.all(), points, strict=True):
        expect(box).to_be_in_viewport(ratio=1)
        box.fill(typed)
    send = host.get_by_role("button", name="End round 1")
    expect(send).to_be_in_viewport(ratio=1)
    send.click()
    expect(host.locator(".seat .is-counter .slot-value")).to_have_text(points)
    expect(host.get_by_role("button", name="End round 2")).to_be_visible()


def test_a_real_roll_is_one_more_tap_and_can_be_cancelled(designer):
    host = designer()
    host.goto("/games/camel-up/tables/new/?mode=real&seats=3")
    host.get_by_role("button", name="Open the table").click()
    host.get_by_role("button", name="Start the game").click()
    question = host.get_by_role("dialog")
    host.get_by_role("button", name="Green", exact=True).click()
    question.get_by_role("link", name="Cancel").click()
    host.get_by_role("button", name="Blue", exact=True).click()
    question.get_by_role("button", name="2").click()
    expect(host.get_by_role("log").get_by_role("listitem")).to_have_text(["Blue starts on 2."])
    expect(question).to_be_hidden()


def test_red_handed_is_played_to_its_end_with_a_friend_and_bots(server, designer, device):
    host = designer()
    host.goto("/games/red-handed/tables/new/")
    host.get_by_label("Survival").check()
    host.get_by_role("button", name="Open the table").click()
    ana = join_table(device(), host, "Ana")
    host.get_by_role("button", name="Start with 2 more bots").click()
    expect(ana.locator(".dock .playing-card").first).to_be_visible()

    server.stop()
    server.start()
    press_first = "document.querySelector('.dock button')?.click()"
    for _ in range(2_000):
        if ana.locator(".result").count():
            break
        for phone in (host, ana):
            phone.evaluate(press_first)
        ana.wait_for_timeout(50)
    for phone in (host, ana):
        expect(phone.get_by_role("link", name="Give your feedback")).to_be_visible()


def test_a_host_who_signs_out_in_another_tab_is_led_back_to_the_table(designer):
    host = designer()
    name = host.locator("header summary").inner_text().strip()
    host.goto(create_game(host, "Moths") + "tables/new/")
    press(host, "Open the table")
    host.get_by_label("Name in seat 2").fill("Ana")
    press(host, "Start the game")
    host.locator(".play").wait_for()
    other_tab = host.context.new_page()
    other_tab.goto("/")
    other_tab.get_by_text(name, exact=True).click()
    press(other_tab, "Sign out")
    other_tab.get_by_role("link", name="Sign in").first.wait_for()

    # Left alone, the page would find out at the next heartbeat.
    host.evaluate("catchUp()")
    expect(host.locator("#table")).to_contain_text("If you have been signed out")
    follow(host, "sign in")
    host.locator("[name=username]").fill(name)
    host.locator("[name=password]").fill(PASSWORD)
    press(host, "Sign in")
    expect(host.get_by_role("button", name="End round 1")).to_be_visible()
