"""Three games, each built through the editor alone and then played at a real table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_editor import Editor, open_scorepad, paste_cards, seat
from tests.browser.steps import create_game, join_table, overflows

pytestmark = pytest.mark.slow


def build_the_trial(editor):
    editor.open("Players and turns").fill(turns="do not take turns").done()
    for stat in ("RIDER", "BEAST"):
        editor.add("counter", stat).fill(start=3, least=0, most=6).done()
    for name, stat in (("Betrayal", "RIDER"), ("Lost the Bond", "BEAST")):
        editor.add("knock-out", name).only_if(f"the player’s {stat}", "is at least", 6).done()
    editor.add("ending", "Graduation").fill(winners="whoever is still in").done()

    editor.add("button", "Check")
    editor.step("An option", name="Stat", options="RIDER, BEAST")
    editor.step("An option", name="Edge", options="No edge, Expert Edge")
    for stat in ("RIDER", "BEAST"):
        editor.step("Remember", value=f"the player’s {stat}", name="Target")
        editor.only_if("Stat", "is", [stat])
    editor.step("Remember", value=4, name="Target").only_if("Edge", "is", ["Expert Edge"])
    editor.step("Roll")
    for test, up, down in (("is at most", "RIDER", "BEAST"), ("is more than", "BEAST", "RIDER")):
        editor.step("Add", counter=f"the player’s {up}").only_if("Roll", test, "Target")
        editor.step("Take away", counter=f"the player’s {down}").only_if("Roll", test, "Target")
    editor.done()

    editor.add("button", "Yell")
    editor.step("Add", counter="the player’s BEAST").step("Take away").done()


def test_the_trial_of_the_tamings_seesaw_and_its_two_eliminations(designer):
    page = designer("desktop")
    editor = Editor(page, create_game(page, "Taming"))
    build_the_trial(editor)
    open_scorepad(page, ["Ana", "Ben", "Cy"], mode="Real dice")

    def check(name, stat, edge, die):
        form = page.get_by_role("form", name="Check")
        for label in (name, stat, edge):
            form.get_by_label(label, exact=True).check()
        form.get_by_role("button", name="Check").click()
        page.get_by_role("button", name=str(die), exact=True).click()

    def stats(name):
        return expect(seat(page, name).locator(".slot-value"))

    check("Ana", "RIDER", "No edge", 3)
    stats("Ana").to_have_text(["4", "2"])
    check("Ana", "BEAST", "No edge", 2)
    stats("Ana").to_have_text(["5", "1"])
    check("Ana", "BEAST", "Expert Edge", 4)
    expect(page.get_by_role("log")).to_contain_text("Ana is out: Betrayal.")

    check("Ben", "RIDER", "No edge", 4)
    stats("Ben").to_have_text(["2", "4"])
    page.get_by_role("button", name="Yell").click()
    page.get_by_role("button", name="Ben", exact=True).click()
    stats("Ben").to_have_text(["1", "5"])
    check("Ben", "BEAST", "Expert Edge", 5)
    expect(page.get_by_role("log")).to_contain_text("Ben is out: Lost the Bond.")
    expect(page.get_by_role("form", name="Check").get_by_label("Ben")).to_have_count(0)

    page.get_by_role("button", name="Finish", exact=True).click()
    page.get_by_role("button", name="Graduation").click()
    expect(page.get_by_role("heading", name="Cy wins")).to_be_visible()


def build_the_hunt(editor):
    editor.open("Players and turns")
    editor.fill(turns="do not take turns", starter_moves="the next player").done()
    editor.add("counter", "Score").done()
    editor.add("button", "End the phase")
    editor.step("A card", whom="each player", name="Animal", optional="(may be skipped)")
    editor.step("An option", whom="each player", name="Pet", options="Neighbor’s Pet = -5")
    editor.fill(optional="(may be skipped)")
    editor.step("Add", amount="the Points of Animal", counter="each player’s Score")
    editor.step("Add", amount="Pet", counter="each player’s Score")
    editor.step("End the round").done()
    editor.add("ending", "100 points").only_if("the player’s Score", "is at least", 100)
    editor.fill(checked="at the end of a round", ties_play_on="means playing on").done()


def test_the_hunts_scorepad_on_a_phone(designer):
    page = designer("phone")
    game = create_game(page, "Hunting")
    animals = "Duck,5\nRabbit,5\nQuail,10\nElk,20\nHalf a Duck and a Quail,25\nMoose,35"
    paste_cards(page, game, "Animals", f"Name,Points\n{animals}")
    build_the_hunt(Editor(page, game))
    open_scorepad(page, ["Ana", "Ben", "Cy"])

    def phase(number, pets="", **caught):
        expect(page.locator(".table-bar")).to_contain_text(f"Round {number}")
        for name, animal in caught.items():
            page.get_by_role("group", name=f"{name}: Animal").get_by_label(
                animal, exact=True
            ).check()
        for name in pets.split():
            page.get_by_role("group", name=f"{name}: Pet").get_by_role("checkbox").check()
        page.get_by_role("button", name="End the phase").click()

    phase(1, "Cy", Ana="Moose", Ben="Moose", Cy="Quail")
    expect(page.locator(".seat .slot-value")).to_have_text(["35", "35", "5"])
    expect(page.get_by_text("Ben begins this round.")).to_be_visible()
    phase(2, "Cy", Ana="Moose", Ben="Moose")
    phase(3, Ana="Moose", Ben="Moose", Cy="Elk")
    expect(page.locator(".seat .slot-value")).to_have_text(["105", "105", "20"])
    assert not overflows(page)
    phase(4, Ben="Duck")
    expect(page.get_by_role("heading", name="Ben wins")).to_be_visible()
    expect(page.locator(".result b")).to_have_text(["110", "105", "20"])


def build_the_deck_builder(editor):
    editor.add("counter", "Coins").done().add("counter", "Fame").done()
    editor.add("deck", "Purse").fill(per_player="Each player has", hands="hidden hands")
    editor.fill(dealt=3).done()
    editor.add("deck", "Market").fill(row=3).done()
    editor.add("button", "Spend").step("A card").step("Move a card")
    editor.step("Add", amount="the Coins of Card").done()
    editor.add("button", "Buy").step("A card", among="the Market row")
    editor.only_if("the Cost of Card", "is at most", "the player’s Coins")
    editor.step("Take away", amount="the Cost of Card")
    editor.step("Add", amount="the Fame of Card", counter="the player’s Fame")
    editor.step("Move a card").done()
    editor.add("button", "Tidy up").fill(runs="runs when a turn ends")
    editor.step("Move all").step("Draw", count=3).step("Set", amount=0).done()
    editor.add("ending", "Market day ends").only_if("the round number", "is at least", 2)
    editor.fill(checked="at the end of a round", ranked_by="Fame").done()


def test_a_deck_builder_with_hidden_hands_is_played_on_phones_and_simulated(
    server, designer, device
):
    host = designer("phone")
    game = create_game(host, "Market Day")
    paste_cards(host, game, "Purse", "Name,Quantity,Coins\nPenny,5,1")
    market = "Windmill,8,2,2,3\nPalace,2,9,0,7"
    paste_cards(host, game, "Market", f"Name,Quantity,Cost,Coins,Fame\n{market}")
    build_the_deck_builder(Editor(host, game))

    arguments = ["simulate", game.split("/")[2], "draft", "--players", 2, "--games", 40]
    summary = json.loads(server.command(*arguments, "--json"))
    assert summary["endings"] == {"market_day_ends": 40}
    assert summary["measures"]["uses_of_buy"] > 0

    host.get_by_role("link", name="Play this").click()
    host.get_by_label("Players").select_option("2")
    host.get_by_role("button", name="Open the table").click()
    ana = join_table(device(), host, "Ana")
    host.get_by_role("button", name="Start the game").click()
    expect(ana.locator(".dock > .hand .playing-card")).to_have_count(3)
    expect(ana.locator(".seats")).not_to_contain_text("Penny")
    expect(host.get_by_role("button", name="Buy")).to_have_count(0)

    for coins in "12":
        host.locator(".dock").get_by_role("button", name="Penny").first.click()
        expect(host.locator(".seat .slot-value").first).to_have_text(coins)
    host.get_by_role("button", name="Buy").click()
    expect(host.get_by_role("button", name="Palace")).to_have_count(0)
    host.get_by_role("button", name="Windmill").first.click()
    expect(ana.locator(".seat").first.locator(".slot-value")).to_have_text(["0", "3"])
    expect(ana.locator(".is-row .playing-card")).to_have_count(3)

    for phone in (host, ana, host, ana):
        expect(phone.get_by_text("It is your turn.")).to_be_visible()
        phone.locator(".dock > .moves > form").get_by_role("button", name="End the turn").click()
        expect(phone.get_by_text("It is your turn.")).to_be_hidden()
    expect(host.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ana.locator(".result b")).to_have_text(["3", "0"])


def test_the_preview_follows_each_edit_and_a_second_tab_is_never_overwritten(designer):
    page = designer("desktop")
    editor = Editor(page, create_game(page, "Previewed"), "Teams")
    editor.open("Score the turn")
    preview = page.locator("#try")
    preview.get_by_label("Points").fill("7")
    preview.get_by_role("button", name="Score the turn").click()
    expect(preview.locator(".middle .slot-value")).to_have_text(["7", "0"])
    other = page.context.new_page()
    other.goto(page.url)

    page.get_by_label("Called").fill("Tricks")
    page.get_by_role("group", name="Step 2").get_by_role("button", name="Remove the step").click()
    expect(preview.locator(".middle .slot-value")).to_have_text(["0", "0"])
    page.get_by_role("button", name="Put it back").click()
    expect(preview.locator(".middle .slot-value")).to_have_text(["7", "0"])
    expect(preview.get_by_label("Tricks")).to_be_visible()

    other.get_by_label("Button", exact=True).fill("Count up")
    expect(other.locator("#editor").get_by_role("alert")).to_contain_text("Add Tricks to")
    expect(other.get_by_label("Button", exact=True)).to_have_value("Count up")
    other.get_by_role("button", name="Keep mine").click()
    expect(other.locator("#try").get_by_role("button", name="Count up")).to_be_visible()
