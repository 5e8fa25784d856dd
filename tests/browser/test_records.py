"""Playtests and responses that are corrected, edited twice or sent twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    create_game,
    follow,
    overflows,
    press,
)

pytestmark = pytest.mark.slow


def log(page, players):
    game = create_game(page, "Moths")
    page.goto(f"{game}playtests/log/")
    for seat, (name, score) in enumerate(players, start=1):
        page.get_by_label(f"Seat {seat} name").fill(name)
        page.get_by_label(f"Seat {seat} score").fill(score)


def test_a_score_and_notes_from_two_tabs_are_kept_and_the_winner_follows(designer):
    first = designer("desktop")
    log(first, [("Ann", "35"), ("Bo", "28")])
    press(first, "Save playtest")
    follow(first, "Edit")
    expect(first.get_by_label("Seat 1 won")).to_be_checked()
    second, third = first.context.new_page(), first.context.new_page()
    for tab in (second, third):
        tab.goto(first.url)
    first.get_by_label("Seat 2 score").fill("38")
    press(first, "Save changes")
    expect(first.get_by_role("heading", name="Bo won")).to_be_visible()

    second.get_by_label("Notes").fill("It dragged")
    press(second, "Add a seat")
    second.get_by_label("Seat 3 name").fill("Cy")
    second.get_by_label("Seat 3 score").fill("36")
    press(second, "Save changes")
    expect(second.get_by_role("heading", name="Bo won")).to_be_visible()
    expect(second.get_by_text("It dragged")).to_be_visible()

    third.get_by_label("Seat 2 score").fill("29")
    press(third, "Save changes")
    expect(third.get_by_label("Changed in two places")).to_contain_text("38")
    press(third, "Save changes")
    expect(third.get_by_role("heading", name="Cy won")).to_be_visible()


def test_team_totals_decide_and_a_retried_form_is_one_response(designer, device):
    page, phone = designer(), device()
    log(page, [("Ann", "10"), ("Bo", "15"), ("Cy", "10")])
    page.get_by_label("Teams", exact=True).check()
    for seat, team in enumerate(["Red", "Blue", "Red"], start=1):
        page.get_by_label(f"Seat {seat} team").fill(team)
    expect(page.get_by_label("Seat 3 won")).to_be_checked()
    assert not overflows(page)
    press(page, "Save playtest")
    expect(page.get_by_label("Team totals")).to_contain_text("20")
    expect(page.get_by_role("heading", name="Red won")).to_be_visible()

    phone.goto(page.get_by_label("Feedback link").input_value())
    phone.evaluate("""() => {
        const send = window.fetch;
        window.fetch = async (...request) => {
            if (request[1].method !== "POST") return send(...request);
            window.fetch = send;
            await send(...request);
            throw new TypeError("The reply was lost.");
        };
    }""")
    words = phone.get_by_role("textbox", name="frustrated you")
    words.fill("The end dragged")
    press(phone, "Send my answers")
    expect(phone.get_by_role("heading", name="Thank you. Sent")).to_be_visible()
    page.reload()
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text("The end dragged")


def test_an_option_is_worded_and_a_blind_sheet_takes_its_seat_and_date(designer):
    host = designer("desktop")
    host.goto("/games/red-handed/")
    press(host, "Copy to my notebook")
    host.wait_for_url("**/games/red-handed-*/")
    game = host.evaluate("location.pathname")
    host.goto(f"{game}playtests/log/")
    press(host, "Save playtest")
    expect(host.locator(".play-facts")).to_contain_text("Last One Standing")

    host.goto(f"{game}feedback/ask/")
    press(host, "Make the link")
    host.get_by_role("article").get_by_role("link", name="Type in answers").click()
    host.get_by_label("Seat", exact=True).fill("2")
    host.get_by_label("Date", exact=True).fill("2020-03-01")
    host.locator(".line textarea").first.fill("From paper")
    press(host, "Save, and type the next")
    follow(host, "Done")
    expect(host.get_by_role("article").filter(has_text="From paper")).to_contain_text("seat 2")
