import pytest
from playwright.sync_api import expect

from designlab.library.format import write_zip
from games.sheet.starters.folders import EXAMPLES
from tests.browser.steps import follow, overflows, press

pytestmark = pytest.mark.slow

VERSIONS = b"""
[[versions]]
draft = true
sheet = "sheet.txt"
lists = [{ name = "Events", file = "Events.csv" }, { name = "Board", file = "Board.csv" }]
parameters = [{ name = "fare", value = 2 }]
"""


def import_race(page):
    files = {path.name: path.read_bytes() for path in (EXAMPLES / "race").iterdir()}
    files |= {"game.toml": b'format = 1\ntitle = "Race"', "versions.toml": VERSIONS}
    page.goto("/games/new/")
    page.locator("main a[href*=import]").click()
    upload = {"name": "race.zip", "mimeType": "application/zip", "buffer": write_zip(files)}
    page.locator("[type=file]").set_input_files(upload)
    press(page, "Import the game")
    follow(page, "Cards")


def test_an_effect_is_checked_as_it_is_typed_and_mended_with_a_tap(designer):
    page = designer()
    import_race(page)
    follow(page, "Open Storm")
    box, mistakes = page.get_by_label("Effect"), page.locator(".cell-mistakes li")
    box.fill("")
    box.press_sequentially('if coins > 1\nsay "🌧"; take 1 from conis')
    expect(mistakes).to_contain_text(["Line 2:"])
    expect(page.locator(".has-mistake")).to_contain_text("conis")
    assert not overflows(page)
    press(page, "Use coins")
    expect(mistakes).to_have_count(0)
    press(page, "Save")

    cell = page.locator("tr:target td.code")
    text = 'if coins > 1\n  say "🌧"; take 1 from coins'
    assert cell.text_content() == text
    cell.click()
    page.keyboard.press("Enter")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("  fly")
    page.keyboard.press("Enter")
    expect(page.locator("tr:target [data-mistake^='Line 3']")).to_be_visible()
    page.reload()
    assert cell.text_content() == f"{text}\n  fly"
