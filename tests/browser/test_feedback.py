import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, overflows, press

pytestmark = pytest.mark.slow

WORDS = "The last round dragged"


def ask_testers(page):
    """Gives a new game's path, and its code's address."""
    game = create_game(page, "Moths")
    page.goto(f"{game}feedback/ask/")
    return game, page.get_by_label("This game's feedback link").input_value()


def choose_form(page, title):
    page.get_by_label("Form for new playtests").select_option(label=title)
    press(page, "Use")
    expect(page.get_by_text("Testers will be asked")).to_be_visible()


def test_unsent_answers_come_back_on_the_form_they_were_typed_into(designer, device):
    page, phone = designer(), device()
    game, code = ask_testers(page)
    phone.goto(code)
    phone.get_by_role("textbox", name="frustrated you").fill(WORDS)
    choose_form(page, "Quick pulse")
    phone.reload(wait_until="commit")
    expect(phone.get_by_role("textbox", name="frustrated you")).to_have_value(WORDS)

    another_tab = phone.context.new_page()
    another_tab.goto(code)
    expect(another_tab.get_by_text("How did the length feel?")).to_be_visible()
    press(another_tab, "They are mine")
    expect(another_tab.get_by_role("textbox", name="frustrated you")).to_have_value(WORDS)
    press(another_tab, "Send my answers")
    follow(another_tab, "Pass to the next person")
    expect(another_tab.get_by_text("How did the length feel?")).to_be_visible()
    page.goto(f"{game}feedback/")
    expect(page.get_by_role("article")).to_contain_text(WORDS)


def test_a_withdrawn_link_leaves_the_answers_on_the_screen(designer, device):
    page, phone = designer(), device()
    phone.goto(ask_testers(page)[1])
    phone.get_by_role("textbox", name="frustrated you").fill(WORDS)
    press(page, "Close the link")
    press(page, "Replace the code")
    expect(page.get_by_text("This is the new code")).to_be_visible()
    press(phone, "Send my answers")
    expect(phone.get_by_text("this link has been withdrawn")).to_be_visible()
    expect(phone.get_by_role("textbox", name="frustrated you")).to_have_value(WORDS)


def test_the_longest_question_and_options_fit_a_phone(designer):
    page = designer()
    game, code = ask_testers(page)
    follow(page, "Write your own")
    page.get_by_label("Name of the form").fill("W" * 100)
    page.get_by_role("textbox", name="Question").fill("W" * 300)
    page.get_by_label("Answered with").select_option("choice")
    page.get_by_label("Options").fill("\n".join(letter * 100 for letter in "ABCDEFGHIJKL"))
    press(page, "Save")
    choose_form(page, "W" * 100)
    for link in ("Paper form", "Type in answers"):
        page.goto(page.get_by_role("link", name=link).get_attribute("href"))
        assert not overflows(page), link
    page.goto(code)
    assert not overflows(page)
    page.get_by_role("radio").first.check()
    press(page, "Send my answers")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    page.goto(f"{game}feedback/")
    assert not overflows(page)
    page.goto(page.locator(".question-list a").last.get_attribute("href"))
    assert not overflows(page)
