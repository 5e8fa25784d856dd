import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, overflows, press
from tests.pictures import picture_bytes
from tests.printed import page_texts

pytestmark = pytest.mark.slow


def test_a_designer_sends_a_pitch_and_takes_it_back(designer, device):
    page, publisher = designer("desktop"), device("phone")
    page.goto("/games/tide-pools/")
    page.get_by_role("button", name="Copy").first.click()
    page.wait_for_url("**/games/tide-pools-*/")
    follow(page, "Pitch page")
    page.get_by_label("Contact").fill("pools@example.com")
    press(page, "Use a photo")
    photo = {"name": "box.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.get_by_label("Picture").set_input_files(photo)
    press(page, "Use this picture")
    press(page, "Pick quotes")
    page.get_by_label("Words to look for").fill("close all the way")
    press(page, "Find")
    page.wait_for_url("**?q=*")
    page.get_by_role("button", name="Add", exact=True).first.click()
    page.get_by_role("heading", name="On the page: 1 of 6").wait_for()
    follow(page, "Done")
    press(page, "Save and make a link")
    link = page.get_by_label("Link to the pitch page").input_value()

    with publisher.expect_response("**/cover/*") as cover:
        publisher.goto(link)
    assert cover.value.ok
    expect(publisher.get_by_role("link", name="pools@example.com")).to_be_visible()
    assert not overflows(publisher)
    with publisher.expect_download() as download:
        follow(publisher, "This pitch on one page (PDF)")
    [text] = page_texts(download.value.path().read_bytes())
    assert "close all the way" in text
    follow(publisher, "Read the rules")
    expect(publisher.get_by_text("For 2 to 5 players")).to_be_visible()

    press(page, "End this link")
    page.get_by_text("The link no longer works").wait_for()
    assert publisher.reload().status == 404
