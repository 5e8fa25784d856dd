import pytest
from playwright.sync_api import expect

from tests.browser.steps import overflows
from tests.pictures import phone_photo

pytestmark = pytest.mark.slow


def test_a_photo_is_jotted_on_a_phone_filed_and_made_into_a_problem(designer):
    page = designer()
    page.goto("/games/the-hunt/journal/")
    assert not overflows(page)
    page.get_by_role("button", name="Copy to my notebook").click()
    page.get_by_text("your own copy").wait_for()

    page.goto("/")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Photo", exact=True).tap()
    chooser.value.set_files(
        {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": phone_photo()}
    )
    expect(page.get_by_text("1 photo")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).tap()

    page.get_by_role("link", name="1 note not filed").click()
    page.get_by_role("button", name="File").click()
    page.get_by_text("Filed under The Hunt").wait_for()
    page.get_by_label("Change this note").first.click()
    page.get_by_role("link", name="Open a problem").click()
    page.get_by_label("What is the problem?").fill("The piles do not fit on the table")
    page.get_by_role("button", name="Open problem").click()
    expect(page.get_by_role("heading", name="The piles do not fit")).to_be_visible()
    expect(page.get_by_alt_text("table.jpg")).to_have_js_property("naturalHeight", 80)
    assert not overflows(page)
