"""A cut connection, a second tap, a second tab and an ended sign-in, in a real browser."""

import socket
import urllib.request
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.cut_line import unreliable_line
from tests.browser.steps import create_game, follow, overflows, press
from tests.factories import PASSWORD
from tests.pictures import picture_bytes

pytestmark = pytest.mark.slow

# Both requests are under way at once, and the browser then shows the answer to a third.
TAP_THRICE = """async (button) => {
  const options = { method: "POST", body: new FormData(button.form, button), redirect: "manual" };
  const send = () => fetch(button.form.action, options);
  await Promise.all([send(), send()]);
  button.click();
}"""


@pytest.fixture
def line(server):
    with unreliable_line(server) as line:
        yield line


def tap_thrice(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.evaluate(TAP_THRICE)


def jot(page, text):
    page.get_by_label("Jot a note").fill(text)
    press(page, "Save")


def test_an_autosave_that_is_cut_off_changes_nothing_and_its_retry_is_whole(designer, line):
    page = designer("desktop")
    page.goto(line.url + create_game(page, "Tides") + "rules/")
    press(page, "Write the rules")
    box, status = page.get_by_label("Rules, in Markdown"), page.locator("#save-status")
    rules = "".join(f"# Part {n}\n\nDo thing number {n}.\n\n" for n in range(40))
    box.fill(rules)
    expect(status).to_have_text("Saved")
    line.cuts.append(0.75)
    box.fill("The start.\n\n" + rules)
    expect(status).to_contain_text("Not saved")
    expect(status).to_have_text("Saved")
    page.reload()
    expect(box).to_have_value("The start.\n\n" + rules)


@pytest.mark.parametrize("share", [0.5, 1])
def test_feedback_that_is_cut_off_and_sent_again_is_one_response(designer, device, line, share):
    page, phone = designer(), device()
    game = create_game(page, "Moths")
    page.goto(f"{game}feedback/ask/")
    code = page.get_by_label("This game's feedback link").input_value()
    phone.goto(line.url + code[code.index("/f/") :])
    phone.get_by_role("textbox", name="frustrated you").fill("It dragged. " * 200 + "The end.")
    line.cuts.append(share)
    press(phone, "Send my answers")
    expect(phone.get_by_text("Not sent yet")).to_be_visible()
    expect(phone.get_by_text("Not sent yet")).to_be_hidden()
    expect(phone.get_by_text("Pass to the next person")).to_be_visible()
    page.goto(f"{game}feedback/")
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text("The end.")


def test_a_note_whose_answer_was_lost_is_one_note_after_a_reload(designer, line):
    page = designer()
    page.goto(line.url + create_game(page, "Moths") + "journal/")
    line.cuts.append(1)
    jot(page, "Too slow")
    expect(page.locator("#outbox")).to_contain_text("1 entry waiting")
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("1 entry sent")
    page.reload()
    expect(page.get_by_role("article")).to_have_count(1)


def test_stalled_uploads_hold_up_nobody(server):
    head = b"POST /notes/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n"
    head += b"Content-Type: application/x-www-form-urlencoded\r\n\r\ntext=a"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with ExitStack() as stalled:
        for _ in range(20):
            stalled.enter_context(socket.create_connection(("127.0.0.1", server.port))).send(head)
        assert direct.open(f"http://127.0.0.1:{server.port}/healthz", timeout=20).read() == b"ok"
        with pytest.raises(OSError, match="403"):
            direct.open(f"http://127.0.0.1:{server.port}/sign-in/", b"a=b", timeout=20)


def test_more_taps_make_one_of_each_and_end_in_success(designer):
    page = designer()
    page.goto("/games/new/")
    page.get_by_label("Title").fill("Only one")
    tap_thrice(page, "Create game")
    game = page.evaluate("location.pathname")
    page.goto("/")
    expect(page.get_by_role("link", name="Only one")).to_have_count(1)

    page.goto(game + "rules/")
    press(page, "Write the rules")
    page.get_by_label("Rules, in Markdown").fill("# Play\n\nDraw one.")
    press(page, "Done")
    page.get_by_role("link", name="Publish").first.click()
    tap_thrice(page, "Publish")
    expect(page.get_by_role("status")).to_contain_text("published")

    page.goto(game + "journal/")
    page.get_by_label("Jot a note").fill("Too slow")
    with page.expect_navigation():
        page.locator(".jot button").evaluate("(button) => [1, 2, 3].forEach(() => button.click())")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_label("Change this note").click()
    tap_thrice(page, "Move to the bin")
    expect(page.get_by_role("status")).to_contain_text("in the bin")
    page.goto("/bin/")
    tap_thrice(page, "Restore")
    page.goto(game + "journal/")
    expect(page.get_by_role("article")).to_have_count(1)


def test_two_tabs_keep_both_changes_to_a_note_and_show_a_clash(designer):
    page = designer()
    page.goto(create_game(page, "Moths") + "journal/")
    jot(page, "Too slow")
    page.get_by_label("Change this note").click()
    follow(page, "Edit")
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_role("textbox", name="Note", exact=True).fill("Far too slow")
    page.get_by_label("Tags").fill("pace")
    press(page, "Save note")
    other.get_by_role("textbox", name="Note", exact=True).fill("A little slow")
    press(other, "Save note")
    clash = other.get_by_role("region", name="Changed in two places")
    expect(clash.locator("blockquote")).to_have_text(["Far too slow", "A little slow"])
    assert not overflows(other)
    press(other, "Save note")
    expect(other.get_by_role("article")).to_contain_text("A little slow")
    expect(other.get_by_role("article")).to_contain_text("pace")


def test_a_note_and_its_photo_outlast_the_end_of_a_sign_in(designer):
    page = designer()
    name = page.locator(".site-header summary").inner_text()
    page.goto(create_game(page, "Moths") + "journal/")
    page.context.clear_cookies()
    photo = {"name": "board.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.locator(".jot [type=file]").set_input_files(photo)
    jot(page, "Too slow at two")
    follow(page, "Sign in to send")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.locator("#outbox")).to_contain_text("1 entry sent")
    page.reload()
    expect(page.get_by_role("article")).to_contain_text("Too slow at two")
    expect(page.get_by_role("article").locator("img")).to_have_count(1)
