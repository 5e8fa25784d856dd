import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, overflows

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name).click()


def log_first_play(page):
    game = create_game(page, "Lantern Moths")
    page.get_by_role("link", name="Log a playtest").first.click()
    for seat, (name, score) in enumerate([("Ana", "20+12+3"), ("Ben", "12,5")], start=1):
        page.get_by_label(f"Seat {seat} name").fill(name)
        page.get_by_label(f"Seat {seat} score").fill(score)
    return game


def test_logging_a_playtest_and_its_repeat_on_a_phone(designer):
    page = designer()
    log_first_play(page)
    expect(page.get_by_label("Seat 1 won")).to_be_checked()
    press(page, "Add a seat")
    expect(page.get_by_label("Seat 5 name")).to_be_focused()
    page.get_by_label("Move or remove seat 2").click()
    press(page, "Move up")
    expect(page.get_by_label("Seat 1 name")).to_have_value("Ben")
    expect(page.get_by_label("Seat 2 won")).to_be_checked()
    assert not overflows(page)
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="Ana won")).to_be_visible()

    page.get_by_role("link", name="Log a playtest").click()
    press(page, "Same group as last time")
    expect(page.get_by_label("Seat 2 name")).to_have_value("Ana")
    page.get_by_label("Seat 1 won").check()
    page.get_by_label("Seat 1 score").fill("1")
    page.get_by_label("Seat 2 score").fill("9")
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="Ben won")).to_be_visible()


def test_logging_works_without_scripts(designer):
    page = designer(java_script_enabled=False)
    log_first_play(page)
    page.get_by_label("Move or remove seat 1").click()
    press(page, "Move down")
    expect(page.get_by_label("Seat 2 name")).to_have_value("Ana")
    page.get_by_label("Seat 2 score").press("Enter")
    expect(page.get_by_role("heading", name="Ana won")).to_be_visible()


def test_answers_survive_a_reload_and_a_failed_send_but_not_passing_the_phone(designer, device):
    page, phone = designer(), device()
    game = log_first_play(page)
    press(page, "Save playtest")
    phone.goto(page.get_by_label("Feedback link").input_value())
    learning = phone.get_by_role("textbox", name="How many minutes")
    phone.get_by_role("radio", name="5 loads").check()
    phone.get_by_role("radio", name="Maybe").last.check()
    phone.get_by_role("radio", name="Clear my pick").last.click()
    learning.fill("half an hour")
    phone.get_by_label("Scored 35, won").check()
    phone.reload()
    expect(learning).to_have_value("half an hour")
    another_tab = phone.context.new_page()
    another_tab.goto(phone.url)
    expect(another_tab.get_by_role("radio", checked=True)).to_have_count(0)
    press(another_tab, "They are mine")
    expect(another_tab.get_by_role("radio", name="5 loads")).to_be_checked()
    another_tab.close()
    assert not overflows(phone)

    phone.context.set_offline(True)
    press(phone, "Send my answers")
    expect(phone.get_by_text("Not sent yet")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_role("spinbutton")).to_have_value("30")
    phone.get_by_role("spinbutton").fill("25")
    press(phone, "Save corrections")
    phone.get_by_role("link", name="Pass to the next person").click()
    expect(learning).to_have_value("")
    phone.go_back()
    expect(learning).to_have_value("")
    expect(phone.get_by_role("radio", checked=True)).to_have_count(0)

    page.goto(f"{game}feedback/")
    response = page.get_by_role("article")
    for text in ("Ana", "won, scored 35", "5 of 5", "25 min", "half an hour"):
        expect(response).to_contain_text(text)
    expect(response).not_to_contain_text("Maybe")

    # With the page's timers stopped, the form must work from the moment that it is shown.
    page.clock.pause_at("2100-01-01")
    response.get_by_role("link", name="Add a tag").last.click()
    expect(response.get_by_label("Tags, with commas")).to_be_focused()
    page.keyboard.type("hard to learn\n")
    expect(response.get_by_role("link", name="hard to learn")).to_be_visible()


def test_a_team_wins_together_and_a_repeat_takes_three_taps(designer):
    page = designer()
    log_first_play(page)
    expect(page.get_by_label("Seat 1 team")).to_be_hidden()
    page.get_by_label("Teams", exact=True).check()
    for seat, team in enumerate(["Red", "Blue", "red"], start=1):
        page.get_by_label(f"Seat {seat} team").fill(team)
    expect(page.get_by_label("Seat 3 won")).to_be_checked()
    assert not overflows(page)
    press(page, "Save playtest")
    expect(page.get_by_role("heading", name="Red won")).to_be_visible()

    page.get_by_role("link", name="Log another").tap()
    page.get_by_label("Seat 3 won").tap()
    expect(page.get_by_label("Seat 1 won")).to_be_checked()
    page.get_by_role("button", name="Save playtest").tap()
    expect(page.get_by_role("heading", name="Red won")).to_be_visible()
