"""The whole loop on a new site, with three phones: version, play, hear back, compare."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import (
    create_account,
    create_game,
    follow,
    join_table,
    overflows,
    play_to_the_end,
    press,
)

RULES = "# Set-up\n\nDeal five each.\n\n# Catching\n\nEveryone cashes in when the deck ends.\n"
CARDS = "Name,Qty,Needs,Points\nHeron,1,two pairs,5\nOtter,1,three of a kind,10\n"


@pytest.fixture
def server(browser, tmp_path):
    server = Server(tmp_path, DESIGNLAB_BOT_SECONDS="0").start()
    yield server
    server.stop()


def import_cards(page, text, list_name=""):
    follow(page, "Import cards")
    file = {"name": "Animals.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("A spreadsheet").set_input_files(file)
    press(page, "Preview")
    if list_name:
        page.get_by_label("List name").fill(list_name)
    press(page, "Save to the draft")
    expect(page.get_by_role("heading", name="Check the import")).to_be_hidden()


def write_rules(page, text):
    page.get_by_label("Rules, in Markdown").fill(text)
    press(page, "Done")
    expect(page.get_by_role("heading", name="Catching")).to_be_visible()


def set_parameters(page, **values):
    for name, value in values.items():
        row = page.get_by_role("group").filter(has=page.locator(f"input[value='{name}']"))
        row.get_by_label("Value").fill(value)
    press(page, "Save")


def publish(page, label, note=""):
    follow(page, "Publish…")
    page.get_by_label("Label").fill(label)
    if note:
        page.get_by_label("What changed, and why?").fill(note)
    press(page, "Publish")
    expect(page.get_by_role("heading", name=f"Version {label}")).to_be_visible()


def make_two_versions(page, game):
    draft = game + "versions/draft/"
    press(page, "Write the rules")
    write_rules(page, RULES)
    page.goto(draft)
    import_cards(page, CARDS, list_name="Animals")
    page.goto(draft)
    follow(page, "Set parameters")
    page.get_by_label("Referee").select_option(label="The Hunt")
    press(page, "Save and add more")
    set_parameters(page, cashing="phase_end", max_phases="1")
    publish(page, "1.0")

    press(page, "Start the next draft")
    follow(page, "Edit the rules")
    write_rules(page, RULES.replace("the deck ends", "anyone calls"))
    page.goto(draft)
    import_cards(page, CARDS.replace("Otter,1,three of a kind,10", "Otter,2,three of a kind,15"))
    page.goto(draft)
    follow(page, "Set parameters")
    set_parameters(page, cashing="call")
    publish(page, "2.0", "Waiting for the deck was dull.")


def expect_the_diff(page):
    diff = page.locator(".diff")
    expect(diff.locator("del")).to_have_text(["phase_end", "the deck ends", "1", "10"])
    expect(diff.locator("ins")).to_have_text(["call", "anyone calls", "2", "15"])


def log_by_hand(page):
    follow(page, "Log a playtest")
    page.get_by_label("Version").select_option(label="1.0")
    for seat, (name, score) in enumerate([("North", "10"), ("East", "5"), ("South", "0")], 1):
        page.get_by_label(f"Seat {seat} name").fill(name)
        page.get_by_label(f"Seat {seat} score").fill(score)
    page.get_by_label("Listed in playing order").check()
    page.get_by_label("Minutes").fill("25")
    page.get_by_label("Notes").fill("South had nothing to do.")
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="North won")).to_be_visible()


def review(phone, fun, words):
    phone.get_by_role("radio", name=re.compile(f"^{fun}")).check()
    phone.get_by_role("textbox", name="How much fun").fill(words)
    phone.get_by_role("group", name="Would you play again").get_by_label("Yes").check()
    assert not overflows(phone)
    press(phone, "Send my answers")
    phone.wait_for_url("**/thanks*")


def cards_on(phone):
    cards = phone.locator(".playing-card:not(.back, .gap) b")
    expect(cards.nth(4)).to_be_attached()
    return {name for name in cards.all_text_contents() if re.search("[♠♥♦♣]", name)}


def test_the_whole_loop(server, device):
    phones = host, east, south = device(), device(), device()

    create_account(host, server.first_account_link, "North")
    game = create_game(host, "Riverbank")
    make_two_versions(host, game)
    follow(host, "Versions")
    expect(host.locator(".timeline h2")).to_have_text(["2.0", "1.0"])
    press(host, "See changes")
    expect_the_diff(host)

    log_by_hand(host)
    expect(host.locator(".qr > svg")).to_be_visible()
    south.goto(host.get_by_label("Feedback link").input_value())
    review(south, 2, "Too much <b>waiting</b>.")

    follow(host, "Start a table")
    press(host, "Open the table")
    join_table(east, host, "East")
    south.goto(host.locator(".qr .address:visible").inner_text())
    south.get_by_label("Your name").fill("South")
    press(south, "Take a seat")
    expect(host.locator(".chairs")).to_contain_text("South")
    host.get_by_role("button", name=re.compile("^Start with 1 more bot")).click()

    hands = [cards_on(phone) for phone in phones]
    assert [len(hand) for hand in hands] == [6, 5, 5]
    assert len(set().union(*hands)) == 16
    server.stop()
    server.start()
    east.reload()
    assert cards_on(east) == hands[1]
    play_to_the_end(phones)

    for seat, phone in enumerate(phones, 1):
        follow(phone, "Give your feedback")
        expect(phone.get_by_text(f"You played seat {seat} of Riverbank 2.0")).to_be_visible()
        review(phone, 6 - seat, f"Calling is tense, says seat {seat}.")

    host.goto(game + "compare/?a=1.0&b=2.0")
    expect_the_diff(host)
    host.locator("#people summary", has_text="with no verdict").click()
    # A dot for each playtest and a tick at each average. A game with a bot has no say in length.
    for measure, marks in {"fun": 4, "play_again": 4, "length": 3}.items():
        expect(host.locator(f"#{measure} .scatterlayer .point")).to_have_count(marks)
    expect(host.locator("#fun")).to_contain_text("Too early")
    expect(host.locator("[id^=seats] .chart svg").first).to_be_visible()
    expect(host.locator("#said .column-a").first).to_contain_text("Too much <b>waiting</b>.")
    expect(host.locator("#said .column-b").first).to_contain_text("says seat 3")
    assert not overflows(host)
