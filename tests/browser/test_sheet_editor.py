import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from designlab.web.sheets.menu import MENU
from tests.browser.sheet_editor import Editor
from tests.browser.steps import follow, overflows, press
from tests.games.sheet.examples import NAMES, example

pytestmark = pytest.mark.slow

SMALL = """\
# A race to ten.
players 2
each player has
    counter   score  # kept by all

take turns
    if score < 3
        add 1 to score
    add 2 to score
    finish, player wins if score >= 10
"""


def build_pig(editor):
    editor.add("How many people play").pick("2")
    editor.add("A number on the table").pick("pot")
    editor.add("A number for each player").pick("score")
    editor.add("Players take turns", "Not inside anything")
    editor.add("Changes a counter").pick("pot", "0")
    editor.add("again and again")
    editor.add("one of several buttons").type("Roll")
    editor.clause("only if").pick("score", "+", "pot", "<").type("target")
    editor.add("Rolls dice").pick("d6").type("pips")
    editor.add("rest of this turn").clause("only if").pick("pips", "=", "1")
    editor.add("Raises a counter").pick("pips", "pot")
    editor.add("An option").type("Hold")
    editor.add("Raises a counter").pick("pot", "score")
    editor.add("says who has won").pick("player")
    editor.clause("name the ending").type("Target reached")
    editor.clause("only if").pick("score", ">=").type("target")
    editor.tap("Make it a parameter", editor.line).type("10").tap("Add the parameter")
    editor.add("rest of this turn")


def test_pig_is_built_from_blank_by_taps_on_a_phone_and_played(designer):
    page = designer()
    editor = Editor.of_new_game(page, "Pig")
    build_pig(editor)
    editor.saved()
    assert editor.text.splitlines() == example("pig")[0].splitlines()[1:]
    assert editor.taps <= 55
    expect(page.locator("#mistakes li")).to_have_count(0)
    assert not overflows(page)

    follow(page, "Try it")
    trial = page.locator("#try")
    expect(editor.page.locator("#sentences > .waited-at")).to_have_text("choose")
    for _ in range(200):
        trial.locator(".dock button, .result").first.wait_for()
        if trial.locator(".result").count():
            break
        with page.expect_response(lambda answer: answer.status == 200):
            trial.locator(".dock button").filter(has_text=re.compile("Roll|Hold")).first.click()
        expect(trial).not_to_have_attribute("aria-busy", "true")
    expect(trial.locator(".result")).to_contain_text("Target reached")


def type_as_a_person_would(page, text):
    """Enter indents by itself, so only leaving a block takes a key."""
    depth = 0
    for line in text.splitlines():
        wanted = (len(line) - len(line.lstrip())) // 2
        for _ in range(depth - wanted):
            page.keyboard.press("Shift+Tab")
        if line:
            page.keyboard.insert_text(line.strip())
        page.keyboard.press("Enter")
        depth = wanted + bool(re.match(r' *(each|take turns|choose|"|for each)', line))


def test_no_thanks_is_typed_as_text_and_simulated(designer, server):
    page = designer("desktop")
    editor = Editor.of_new_game(page, "No Thanks")
    text, design = example("no-thanks")
    press(page, "Text")
    editor.box.click()
    type_as_a_person_would(page, text)
    assert editor.text == text
    editor.saved()
    expect(page.locator("#mistakes")).to_contain_text("Cards")

    slug = page.url.split("/")[4]
    cards = server.folder / "Cards.csv"
    cards.write_text("Name,Value\n" + "".join(f"{n},{n}\n" for n in range(3, 36)))
    server.command("import_cards", cards, "--game", slug)
    page.reload()
    page.locator("#mistakes").get_by_role("link", name="Line 13").click()
    press(page, "Make it a parameter")
    page.get_by_label("Its value").fill(design.params["removed"])
    press(page, "Add the parameter")
    expect(page.locator("[data-mistakes]")).to_have_count(0)
    expect(page.locator(".code-copy > .waited-at")).to_have_text("choose")

    follow(page, "Simulate")
    expect(page.get_by_role("button", name="Let bots play")).to_be_visible()
    report = json.loads(
        server.command("simulate", slug, "draft", "--games", 5, "--bot", "random", "--json")
    )
    assert (report["games"], report["capped"]) == (5, 0)


def test_lines_are_rearranged_with_their_blocks_and_the_others_stay_as_typed(designer):
    page = designer()
    editor = Editor.of_new_game(page, "Race", SMALL)
    block, plain = "    if score < 3\n        add 1 to score\n", "    add 2 to score\n"
    editor.open("if score < 3").tap("Move down")
    assert editor.text == SMALL.replace(block + plain, plain + block)
    editor.tap("Move up").tap("Duplicate")
    assert editor.text == SMALL.replace(block, block * 2)
    editor.tap("Delete")
    assert editor.text == SMALL
    editor.open("add 2").tap("Move into the block above")
    assert editor.text == SMALL.replace(plain, "    " + plain)
    editor.tap("Move out of its block")
    assert editor.text == SMALL
    editor.open("if score < 3").tap("Delete")
    page.keyboard.press("Control+z")
    expect(editor.box).to_have_value(SMALL)
    editor.tap("Redo")
    expect(editor.box).to_have_value(SMALL.replace(block, ""))


def test_empty_gaps_and_unreadable_lines_are_kept_and_mistakes_are_mended_by_a_tap(designer):
    page = designer()
    editor = Editor.of_new_game(page, "Gaps", SMALL + "juggle wildly\nadd 1 to scor\nshuffle bag\n")
    editor.open("add 2").add("Takes cards from the top").type("2 +").saved()
    page.reload()
    expect(editor.row("draw 2 +").locator(".blank")).to_have_text(["place", "place"])
    editor.open("draw 2 +").tap("Delete")
    editor.row("juggle").get_by_role("button").first.click()
    editor.line.get_by_label("sentence", exact=True).fill("go again")
    editor.tap("Change to “score”").saved().tap("Declare it").tap("Make it a pile").saved()
    assert editor.text == SMALL.replace("2\neach", "2\npile bag\neach") + (
        "go again\nadd 1 to score\nshuffle bag\n"
    )
    expect(page.locator("[data-mistakes]")).to_have_count(0)


def test_steps_and_recipes_follow_what_each_player_has_and_a_recipe_is_not_split(designer):
    editor = Editor.of_new_game(designer(), "Reef", "each player has\n  counter air\n")
    editor.open("counter air").add("Shuffle a deck, and deal")
    expect(editor.row("deal")).to_have_class(re.compile(r"\bopen\b"))
    editor.add("Players take turns")
    assert editor.text.rstrip().endswith("shuffle deck\ndeal 5 from deck to hand\ntake turns")
    editor.open("counter air").add("Turns go the other way")
    assert "  hand\n\nreverse order\n" in editor.text


def test_a_name_is_changed_with_its_uses_or_refused_with_the_reason(designer):
    page = designer("desktop")
    text = "counter pot\n" + SMALL
    editor = Editor.of_new_game(page, "Names", text)
    editor.open("kept by all", gap=0).line.get_by_label("name", exact=True).fill("my points")
    editor.clause("secret")
    renamed = text.replace("score", "[my points]")
    expect(editor.box).to_have_value(renamed.replace("   [my points]", " [my points], secret"))
    editor.tap("Undo")
    expect(editor.box).to_have_value(renamed)
    editor.tap("Undo")
    expect(editor.box).to_have_value(text)

    press(page, "Text")
    editor.box.evaluate("box => box.setSelectionRange(9, 9)")
    press(page, "Rename")
    page.get_by_label("New name").fill("score")
    page.keyboard.press("Enter")
    expect(page.locator("#sheet-ask [role=alert]")).to_contain_text("score")
    assert editor.text == text


def test_names_are_completed_and_the_keyboard_can_leave_the_text(designer):
    page = designer("desktop")
    editor = Editor.of_new_game(page, "Keys", SMALL)
    press(page, "Text")
    editor.box.press("Control+End")
    editor.type("set sc").page.keyboard.press("Tab")
    editor.type(" to cou")
    press(page, "count()")
    editor.type("oth").page.keyboard.press("Tab")
    assert editor.text == SMALL + "set score to count(others)"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor.box).not_to_be_focused()
    assert editor.text == SMALL + "set score to count(others)"


def test_a_lost_connection_and_a_second_tab_lose_nothing(designer):
    page = designer()
    editor = Editor.of_new_game(page, "Twice", SMALL)
    other = Editor(page.context.new_page())
    other.page.goto(page.url)
    other.open("add 2", gap=0).type("0").saved()

    page.route("**/referee/save/", lambda route: route.abort())
    editor.open("players 2").clause("up to").pick("4")
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    page.unroute("**/referee/save/")
    page.keyboard.press("Control+s")
    both = SMALL.replace("add 2", "add 20").replace("players 2", "players 2 to 4")
    expect(editor.saved().box).to_have_value(both)

    other.open("players 2").clause("up to").pick("6")
    press(other.page, "Keep theirs")
    expect(other.saved().box).to_have_value(both)

    page.route("**/referee/save/", lambda route: route.abort())
    editor.open("add 1", gap=0).type("5")
    page.on("dialog", lambda question: question.accept())
    page.reload()
    page.unroute("**/referee/save/")
    expect(page.get_by_role("button", name="Restore them")).to_be_in_viewport()
    expect(editor.tap("Restore them").box).to_have_value(both.replace("add 1", "add 15"))


def test_every_sentence_of_the_examples_and_the_menu_has_its_gaps(designer):
    page = designer("desktop")
    Editor.of_new_game(page, "Shapes").tap("Text")
    lines = [line for name in NAMES for line in example(name)[0].splitlines()]
    lines += [entry.text for group in MENU.values() for entry in group]
    sentences = [line for line in lines if line.strip() and not line.strip().startswith("#")]
    rewritten = page.evaluate(
        "lines => lines.map((line) => SheetPhrases.compose(SheetPhrases.readAfresh(line)))",
        sentences,
    )
    assert rewritten == sentences


def test_axe_finds_nothing_serious_in_either_view_or_the_menu(designer):
    page, found = designer(color_scheme="dark"), []
    editor = Editor.of_new_game(page, "Axe", SMALL + 'add 1 to scor\nsay "Hello" to ?\n')
    for step in (lambda: editor.open("Hello", 1), "Text", "Add"):
        step() if callable(step) else editor.tap(step)
        faults = Axe().run(page).response["violations"]
        found += [each for each in faults if each["impact"] in ("serious", "critical")]
        assert not overflows(page)
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
