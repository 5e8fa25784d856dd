"""A class, from its link to a full grid."""

from itertools import count
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.cut_line import unreliable_line
from tests.browser.steps import follow, overflows, press
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

GAMES = {"Annika": "Moths", "Bodil": "Oases", "Cyrus": "Strays"}
_accounts = count(1)


@pytest.fixture
def line(server):
    with unreliable_line(server) as line:
        yield line


def new_class(teacher):
    """From Home, to the assignment's form. Gives the link to join."""
    follow(teacher, "Make a group")
    teacher.get_by_label("Name of the class or club").fill("Game Design 101")
    teacher.get_by_label("Your name").fill("Teacher")
    press(teacher, "Create group")
    link = teacher.get_by_label("Join link").input_value()
    follow(teacher, "Set an assignment")
    return link


def join_with_a_game(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Username").fill(f"reviewer{next(_accounts)}")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("Password again").fill(PASSWORD)
    press(phone, "Create account and join")
    follow(phone, "Add my game")
    phone.locator("[name=title]").fill(GAMES[name])
    press(phone, "Create it and add it")
    phone.get_by_role("link", name="Open my notebook").wait_for()
    return phone


def start(phone, title):
    phone.get_by_role("button", name=f"Start the review of {title}").click()
    phone.get_by_role("heading", name=f"How was {title}?").wait_for()


def check_looks(page):
    faults = Axe().run(page).response["violations"]
    serious = [one for one in faults if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []
    assert not overflows(page)


def test_an_organiser_and_three_members_go_from_the_link_to_a_full_grid(designer, device):
    teacher = designer("desktop")
    link = new_class(teacher)
    teacher.get_by_label("Hide reviewers from designers").check()
    check_looks(teacher)
    press(teacher, "Set the assignment")
    expect(teacher.locator(".empty")).to_contain_text("Nothing is dealt yet")

    phones = {name: join_with_a_game(device(), link, name) for name in GAMES}
    for name, phone in phones.items():
        phone.goto("/")
        for title in (title for maker, title in GAMES.items() if maker != name):
            start(phone, title)
            expect(phone.locator("#readers")).to_contain_text("Hidden from the designer")
            phone.locator("[name=pick_fun][value='4']").check()
            phone.locator("[name=favorite]").fill(f"The last turn of {title}")
            press(phone, "Send my review")
            expect(phone.get_by_role("status")).to_contain_text(f"Your review of {title} is sent")
        expect(phone.get_by_text("You owe no reviews")).to_be_visible()

    teacher.reload()
    expect(teacher.get_by_role("heading", name="6 of 6 reviews sent")).to_be_visible()
    expect(teacher.locator(".review-grid a.done")).to_have_count(6)
    check_looks(teacher)
    with teacher.expect_download() as download:
        follow(teacher, "CSV")
    assert Path(download.value.path()).read_text("utf-8").count("The last turn of") == 6
    teacher.get_by_role("row", name="Bodil").get_by_role("link", name="Moths").click()
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Bodil on Moths")
    teacher.get_by_label("Private comment").fill("Say why it was your favorite.")
    press(teacher, "Save and read the next")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Bodil on Strays")

    bodil, annika = phones["Bodil"], phones["Annika"]
    bodil.goto("/")
    expect(bodil.get_by_text("New comment")).to_be_visible()
    follow(bodil, "Moths")
    expect(bodil.get_by_text("Say why it was your favorite.")).to_be_visible()
    annika.goto("/")
    follow(annika, "Moths")
    follow(annika, "Feedback")
    expect(annika.locator(".response h3")).to_contain_text(["Hidden reviewer"] * 2)
    expect(annika.locator("main")).not_to_contain_text("Bodil")


def test_a_review_is_saved_as_it_is_typed_across_devices_and_lost_answers(
    designer, device, server, line
):
    teacher = designer("desktop")
    link = new_class(teacher)
    press(teacher, "Set the assignment")
    join_with_a_game(device(), link, "Annika")
    phone = join_with_a_game(device(), link, "Bodil")
    phone.goto("/")
    start(phone, "Moths")
    check_looks(phone)
    laptop = device("desktop", storage_state=phone.context.storage_state())
    laptop.goto(phone.url)

    phone.goto(phone.url.replace(server.url, line.url))
    line.cuts.append(1)
    with phone.expect_event("requestfailed", lambda request: request.method == "POST"):
        phone.locator("[name=fun]").fill("Tense")
    phone.locator("[name=fun]").fill("Tense to the end")
    expect(phone.locator("#review-status")).to_have_text("Saved")

    laptop.locator("[name=favorite]").fill("The last turn")
    expect(laptop.locator("[name=fun]")).to_have_value("Tense to the end")
    press(laptop, "Finish later")
    laptop.get_by_role("link", name="Continue").wait_for()

    phone.context.set_offline(True)
    phone.locator("[name=frustration]").fill("Waiting")
    press(phone, "Send my review")
    expect(phone.locator("#toast")).to_contain_text("Not sent")
    phone.context.set_offline(False)
    press(phone, "Send my review")
    phone.get_by_text("Your review of Moths is sent").wait_for()
    follow(phone, "Moths")
    expect(phone.locator(".review-lines .typed")).to_have_text(
        ["Tense to the end", "Waiting", "The last turn"]
    )


def test_what_is_typed_with_no_connection_outlasts_the_page(designer, device):
    teacher = designer("desktop")
    link = new_class(teacher)
    press(teacher, "Set the assignment")
    join_with_a_game(device(), link, "Annika")
    phone = join_with_a_game(device(), link, "Bodil")
    phone.goto("/")
    start(phone, "Moths")
    address, browser = phone.url, phone.context
    laptop = device("desktop", storage_state=browser.storage_state())

    browser.set_offline(True)
    phone.locator("[name=fun]").fill("Tense")
    expect(phone.locator("#review-status")).to_contain_text("Kept on this device")
    phone.locator("[name=fun]").fill("Tense to the end")
    phone.locator("[name=pick_fun][value='4']").check()
    phone.close()
    laptop.goto(address)
    laptop.locator("[name=favorite]").fill("The last turn")
    expect(laptop.locator("#review-status")).to_have_text("Saved")

    browser.set_offline(False)
    phone = browser.new_page()
    phone.goto(address)
    expect(phone.locator("#review-status")).to_have_text("Saved")
    laptop.reload()
    for page in (phone, laptop):
        expect(page.locator("[name=fun]")).to_have_value("Tense to the end")
        expect(page.locator("[name=pick_fun][value='4']")).to_be_checked()
        expect(page.locator("[name=favorite]")).to_have_value("The last turn")
    assert phone.evaluate("Object.keys(localStorage).filter(key => key.includes('review'))") == []
