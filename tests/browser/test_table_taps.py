"""At a table a second tap changes nothing, and what was typed is not lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, join_table, press

pytestmark = pytest.mark.slow


@pytest.fixture
def phones(designer, device):
    host = designer()
    host.goto(create_game(host, "Moths") + "tables/new/")
    press(host, "Open the table")
    ana = join_table(device(), host, "Ana")
    host.get_by_label("Name in seat 3").fill("Ben")
    host.get_by_label("Name in seat 4").fill("Cy")
    press(host, "Start the game")
    expect(ana.get_by_role("log")).to_be_visible()
    return host, ana


def type_scores(page, *points):
    for seat, each in enumerate(points):
        page.locator(f"[name=field-points_{seat}]").fill(each)


def expect_boxes(page, *points):
    for seat, each in enumerate(points):
        expect(page.locator(f"[name=field-points_{seat}]")).to_have_value(each)


def expect_totals(page, *totals):
    expect(page.locator(".seat .is-counter .slot-value")).to_have_text(list(totals))


def test_typed_scores_outlast_a_pause_and_an_undo_and_count_at_the_finish(phones):
    host, ana = phones
    type_scores(host, "12", "22")
    ana.get_by_text("Menu").click()
    press(ana, "Pause")
    expect(host.get_by_role("button", name="Carry on")).to_be_visible()
    host.reload()
    press(host, "Carry on")
    expect_boxes(host, "12", "22", "", "")

    type_scores(host, "12", "22", "60", "2")
    press(host, "End round 1")
    expect_boxes(host, "", "", "", "")
    press(host, "Undo")
    for phone in phones:
        expect_boxes(phone, "12", "22", "60", "2")
    host.locator("[name=field-points_2]").fill("6")
    press(host, "End round 1")
    expect_totals(host, "12", "22", "6", "2")

    type_scores(host, "0", "0", "0", "50")
    press(host, "Finish")
    press(host, "Highest score wins")
    expect(ana.get_by_role("heading", name="Cy wins")).to_be_visible()
    expect_totals(ana, "12", "22", "6", "52")


def test_a_second_tap_after_the_redraw_changes_nothing(phones):
    host, ana = phones
    press(host, "Roll d6")
    expect(host.get_by_role("log")).to_contain_text("Roll 1")
    for number, points in enumerate("12", start=1):
        type_scores(host, points)
        press(host, f"End round {number}")
        expect(ana.get_by_role("button", name=f"End round {number + 1}")).to_be_visible()
    press(host, "Undo")
    for phone in phones:
        expect(phone.get_by_role("log")).to_contain_text("takes back the last move: “Round 2")
        press(phone, "Undo")
        expect(phone.get_by_role("heading", name="Take back another?")).to_be_visible()
        expect_totals(phone, "1", "–", "–", "–")
    press(ana, "Take that back too")
    expect_totals(host, "–", "–", "–", "–")
    expect(host.get_by_role("heading", name="Take back another?")).to_be_hidden()

    # As on iOS, each tap counts as a first click. The page is told that they were 0.2 s apart.
    ana.evaluate("""() => {
        let now = 0;
        Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => (now += 200) });
    }""")
    roll = ana.get_by_role("button", name="Roll d20")
    roll.tap()
    expect(ana.get_by_role("log")).to_contain_text("Roll 2")
    expect(ana.locator(".sending")).to_have_count(0)
    roll.tap()
    press(ana, "Next turn")
    expect(ana.get_by_role("log")).to_contain_text("’s turn")
    expect(ana.get_by_role("log").get_by_text("d20")).to_have_count(1)


def test_a_guest_cannot_undo_a_patch_and_a_failed_tap_is_sent_again(phones):
    host, ana = phones
    host.locator(".table-bar > [data-patch]").click()
    host.get_by_label("From now on…").fill("No talking")
    press(host, "Make it a rule")
    expect(ana.locator(".patch-strip")).to_contain_text("No talking")
    press(ana, "Undo")
    expect(ana.get_by_text("Ask them to undo")).to_be_visible()

    failures = [500, 503]

    def carry(route):
        if route.request.method == "POST" and failures:
            route.fulfill(status=failures.pop())
        else:
            route.continue_()

    ana.route("**/s/*/", carry)
    press(ana, "Roll d20")
    expect(host.get_by_role("log").get_by_text("d20")).to_have_count(1)
    expect(host.locator(".patch-strip")).to_contain_text("No talking")


def test_a_phone_that_gave_feedback_follows_play_again(phones):
    host, ana = phones
    press(host, "Finish")
    press(host, "Everyone wins")
    follow(ana, "Give your feedback")
    ana.locator("button.send").click()
    expect(ana.get_by_role("heading", name="Thank you")).to_be_visible()
    old_table = host.url
    press(host, "Play again")
    expect(host.locator(".table-code")).to_be_visible()
    follow(ana, "Back to the table")
    expect(ana.get_by_role("heading", name="You have a seat")).to_be_visible()
    host.goto(old_table)
    expect(host.get_by_role("button", name="Undo")).to_be_disabled()
