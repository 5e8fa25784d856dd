"""A table on a small phone: the scores stay in view, and cards can be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import create_game, open_sample_table, overflows, press
from tests.pictures import picture_bytes

pytestmark = pytest.mark.slow

SMALL = {"viewport": {"width": 360, "height": 740}}
# Gives whatever is not wholly on the screen, or inside every box that could clip it.
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const own = element.getBoundingClientRect();
  for (let box = element.parentElement; own.width && box; box = box.parentElement) {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    if (getComputedStyle(box).overflowX === "visible" && box !== document.body) continue;
    const beyond = [left - own.left, own.right - right, top - own.top, own.bottom - bottom];
    if (Math.max(...beyond) > 2) return true;
  }
  return false;
}).map((element) => element.outerHTML.slice(0, 120))"""
SHEET = """players 2 to 6
pile deck from Cards
row market
each player has
  hand
  counter score
draw 3 from deck to market
deal 3 from deck to hand
take turns
  ask for a card from hand
  add card's Points to score
  move card to market
"""


def expect_all_in_view(page, selector):
    assert page.locator(".seat.mine .slot-value").count()
    assert page.evaluate(CUT_OFF, selector) == []
    status = page.locator(".table-bar p").first
    assert status.evaluate("line => line.scrollWidth <= line.clientWidth")
    assert not overflows(page)


def make_a_move(page):
    """Any but one that ends the game. The bots answer, and it is this seat's turn again."""
    seen = page.locator("#table").get_attribute("data-revision")
    moves = page.locator(
        "form[id^=mark-], .dock .offer > fieldset button, .dock .moves > form button"
    )
    moves.last.evaluate("one => one.form ? one.click() : one.requestSubmit()")
    expect(page.locator("#table")).not_to_have_attribute("data-revision", seen)
    expect(page.locator(".sending")).to_have_count(0)


@pytest.mark.parametrize(
    ("slug", "version", "seats", "rest"),
    [
        ("strays", "0.1", 4, ".board"),
        ("stranded", "0.1", 6, ".board"),
        ("language-match", "2.0", 5, ".board"),
        ("the-hunt", "3.1", 4, ".seat, .middle .playing-card"),
    ],
)
def test_the_own_score_the_board_and_the_rows_are_in_view(designer, slug, version, seats, rest):
    page = designer(reduced_motion="reduce", **SMALL)
    open_sample_table(page, slug, version, seats)
    for _ in range(3):
        page.locator(".seat.mine.awaited").wait_for()
        expect_all_in_view(page, f".seat.mine .is-counter, {rest}")
        make_a_move(page)


def test_a_card_with_icons_is_enlarged_without_being_played(server, designer, tmp_path):
    page = designer(reduced_motion="reduce", **SMALL)
    game = create_game(page, "Embers")
    (tmp_path / "sheet.txt").write_text(SHEET)
    (tmp_path / "Cards.csv").write_text(
        "Name,Qty,Cost,Points,Text,Flavour\nImp,30,{fire}{fire},2,**Pay** [coin].,It bites."
    )
    server.command("import_sheet", tmp_path, "--game", game.split("/")[2])
    page.goto(f"{game}versions/draft/art/")
    picture = {"name": "imp.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.get_by_label("Pictures").set_input_files(picture)
    press(page, "Upload")
    page.get_by_role("heading", name="On cards").wait_for()
    page.goto(f"{game}cards/?view=gallery")
    press(page, "Enlarge Imp")
    expect(page.get_by_role("dialog", name="The card")).to_contain_text("It bites.")

    open_sample_table(page, game.split("/")[2], "draft", seats=6)
    card = page.locator(".dock .card-button").first
    expect(card.locator(".art")).to_have_js_property("naturalWidth", 40)
    expect(card.get_by_role("img", name="fire")).to_have_count(2)
    expect_all_in_view(page, ".seat.mine .is-counter")
    revision = page.locator("#table").get_attribute("data-revision")
    card.locator(".magnifier").tap()
    expect(page.get_by_role("dialog", name="The card")).to_contain_text("It bites.")
    press(page, "Close")
    expect(page.get_by_role("dialog", name="The card")).to_be_hidden()
    card.locator(".magnifier").tap()
    expect(page.get_by_role("dialog", name="The card")).to_be_visible()
    beneath = card.bounding_box()
    page.touchscreen.tap(beneath["x"] + 4, beneath["y"] + 20)
    expect(page.get_by_role("dialog", name="The card")).to_be_hidden()
    expect(page.locator(".sending")).to_have_count(0)
    expect(page.locator("#table")).to_have_attribute("data-revision", revision)
    card.tap()
    expect(page.locator(".seat.mine .slot-value")).to_have_text("2")


def test_a_long_name_does_not_stretch_its_row(server, designer, tmp_path):
    page = designer(reduced_motion="reduce", **SMALL)
    slug = create_game(page, "Dragons").split("/")[2]
    (tmp_path / "sheet.txt").write_text(SHEET.replace("draw 3", "draw 5"))
    (tmp_path / "Cards.csv").write_text(
        "Name,Qty,Points,Type\nThe Exceedingly Long-Named Dragon of the North,30,2,Beast"
    )
    server.command("import_sheet", tmp_path, "--game", slug)
    open_sample_table(page, slug, "draft")
    assert page.locator(".middle .laid-out b").first.bounding_box()["height"] < 50
