"""Sheets played at real tables, by taps."""

import csv

import pytest
from playwright.sync_api import expect

from games.sheet.starters.folders import EXAMPLES
from tests import symbol_game
from tests.browser.steps import (
    count_bytes,
    create_game,
    join_table,
    open_named_table,
    overflows,
    press,
)
from tests.games.sheet.looks.sheets import sheet

pytestmark = pytest.mark.slow


@pytest.fixture
def hosting(server, designer, tmp_path):
    """Gives a phone, and the slug of its new game, whose draft has that sheet."""

    def host(name):
        page, (text, design) = designer(), sheet(name)
        slug, folder = create_game(page, name).split("/")[2], EXAMPLES / name
        if not folder.exists():
            (folder := tmp_path).joinpath("sheet.txt").write_text(text, "utf-8")
            for title, cards in design.lists.items():
                rows = [[card.name, *card.cells.values()] for card in cards]
                with (folder / f"{title}.csv").open("w", newline="") as file:
                    csv.writer(file).writerows([["Name", *cards[0].cells], *rows])
        server.command("import_sheet", folder, "--game", slug)
        return page, slug

    return host


def tap(phone, control):
    """Waits for the move to show. A second tap in the same place would count as a double tap."""
    seen = phone.locator("#table").get_attribute("data-revision")
    control.click()
    expect(phone.locator("#table")).not_to_have_attribute("data-revision", seen)
    expect(phone.locator(".sending")).to_have_count(0)


def test_courtiers_is_played_on_three_phones(hosting, device):
    host, slug = hosting("courtiers")
    host.goto(f"/games/{slug}/tables/new/?version=draft&mode=digital&seats=3&plays=on")
    press(host, "Open the table")
    phones = [host, join_table(device(), host, "Ana"), join_table(device(), host, "Ben")]
    press(host, "Start the game")
    expect(host.get_by_role("group", name="Choose a card to play")).to_be_visible()
    expect(phones[1].locator(".dock > .hand .playing-card")).to_have_count(1)
    expect(phones[1].locator(".dock > .hand .playing-card .main")).to_have_count(1)
    expect(phones[1].locator(".seat .playing-card:not(.back)")).to_have_count(0)

    moving = host
    while not moving.locator(".result").count():
        revision = moving.locator("#table").get_attribute("data-revision")
        for phone in phones:
            expect(phone.locator("#table")).to_have_attribute("data-revision", revision)
            assert "ask for" not in phone.locator(".play").inner_text()
            assert not overflows(phone)
        moving = next(phone for phone in phones if phone.locator(".dock > .offer").count())
        form = moving.locator(".dock > .offer")
        for question in form.locator("fieldset:has(input)").all():
            question.locator("input").first.check()
        tap(moving, form.get_by_role("button").first)
    for phone in phones:
        expect(phone.get_by_role("link", name="Give your feedback")).to_be_visible()


def test_the_race_is_run_on_one_phone(hosting):
    phone, slug = hosting("race")
    open_named_table(phone, slug, "draft", "digital", ["Ana", "Ben"])
    spaces = phone.get_by_role("region", name="Road").get_by_role("listitem")
    expect(spaces).to_have_count(30)
    for space in (spaces.first, spaces.last):
        expect(space).to_be_in_viewport(ratio=1)
    expect(spaces.first.get_by_role("img")).to_have_count(2)
    while not phone.locator(".result").count():
        tap(phone, phone.locator(".dock > :is(.moves, .offer)").get_by_role("button").first)
    winner = phone.locator(".result h2").inner_text().removesuffix(" wins")
    expect(spaces.last.get_by_role("img", name=f"{winner}’s cart")).to_have_count(1)
    assert not overflows(phone)


def test_the_scorepad_takes_five_players_numbers_and_one_tap(hosting):
    phone, slug = hosting("scorepad")
    open_named_table(phone, slug, "draft", "scorepad", ["Ana", "Ben", "Cy", "Di", "Eve"])
    boxes = phone.locator(".pad td input")
    expect(boxes).to_have_count(35)
    for control in (boxes.first, boxes.last, phone.get_by_role("button", name="Count the scores")):
        expect(control).to_be_in_viewport(ratio=1)
    boxes.first.focus()
    for fields in "01234":
        phone.keyboard.type(f"{fields}\n")
    phone.get_by_label("Eve: Coins").fill("5")
    phone.reload()
    expect(phone.get_by_label("Eve: Fields")).to_have_value("4")
    press(phone, "Count the scores")
    expect(phone.get_by_role("heading", name="Eve wins")).to_be_visible()
    expect(phone.locator(".result b")).to_have_text(["3.25", "1", "0", "-1", "-3"])
    expect(phone.get_by_role("row", name="Money").get_by_role("cell").last).to_have_text("1.25")
    assert not overflows(phone)


def test_a_space_is_tapped_on_the_board_that_is_asked_about(hosting):
    phone, slug = hosting("town")
    open_named_table(phone, slug, "draft", "digital", ["Ana", "Ben"])
    plots = phone.locator("[data-tap]")
    expect(plots).to_have_count(12)
    tap(phone, plots.nth(1))
    expect(phone.get_by_role("log")).to_contain_text("column 2, row 3")
    expect(plots.nth(1).get_by_role("img", name="Seeds: 1")).to_be_visible()


def test_a_seat_among_15_symbols_has_room_under_100_kb_and_searches_its_rules(
    server, designer, device, tmp_path
):
    slug = create_game(host := designer(), "Elements").split("/")[2]
    (tmp_path / "sheet.txt").write_text(symbol_game.SHEET)
    with (tmp_path / "Cards.csv").open("w", newline="") as file:
        csv.writer(file).writerows(line.split("|") for line in symbol_game.CARDS.splitlines())
    server.command("import_sheet", tmp_path, "--game", slug)
    host.goto(f"/games/{slug}/tables/new/?version=draft&mode=digital&seats=2&plays=on")
    press(host, "Open the table")
    address = join_table(device(), host, "Ana").url
    press(host, "Start the game")
    tap(host, host.locator(".dock .card-button").first)
    ana = device()
    downloaded = count_bytes(ana)
    with ana.expect_response("**/stream/**") as stream:
        ana.goto(address)
    ana.wait_for_function("() => pushed")
    assert stream.value.headers["content-encoding"] == "gzip"
    assert downloaded() < 100_000
    assert ana.evaluate("typeof htmx") == "undefined"
    expect(ana.get_by_role("log").locator("img.symbol").first).to_be_visible()
    ana.locator("[popovertarget=reference]").evaluate("button => button.click()")
    expect(ana.locator("#found .card-face")).to_have_count(15)
    ana.get_by_label("Search the rules and cards").fill("skull")
    expect(ana.locator("#found .card-face")).to_have_count(3)


def test_a_large_board_is_tapped_or_listed_and_stays_under_100_kb(hosting, device):
    host, slug = hosting("go")
    host.goto(f"/games/{slug}/tables/new/?version=draft&mode=digital&seats=2&plays=on")
    press(host, "Open the table")
    address = join_table(device(), host, "Ana").url
    press(host, "Start the game")
    expect(host.locator("[data-tap]")).to_have_count(361)
    tap(host, host.locator("[data-tap]").last)
    ana = device()
    downloaded = count_bytes(ana)
    ana.goto(address)
    ana.wait_for_function("() => pushed")
    assert downloaded() < 100_000
    ana.get_by_label("Choose a spot").select_option(label="Column 2, row 3")
    press(ana, "Choose")
    for said in ("column 19, row 1", "column 2, row 3"):
        expect(host.get_by_role("log")).to_contain_text(said)


def test_a_narrowed_form_survives_an_update_and_a_reload(hosting, device):
    host, slug = hosting("orders")
    host.goto(f"/games/{slug}/tables/new/?version=draft&mode=digital&seats=2&plays=on")
    press(host, "Open the table")
    ana = join_table(device(), host, "Ana")
    press(host, "Start the game")
    first, second = (host.get_by_role("group", name=f"a {n} card") for n in ("first", "second"))
    first.get_by_label("Bakery").check()
    expect(second.get_by_role("radio")).to_have_count(2)
    second.get_by_label("Tannery").check()
    host.get_by_label("Size (1 to 16)").fill("12")

    def is_as_filled_in():
        expect(second.get_by_label("Tannery")).to_be_checked()
        expect(host.get_by_label("Size (1 to 16)")).to_have_value("12")

    press(ana, "More…")
    press(ana, "Roll d6")
    expect(host.get_by_role("log")).to_contain_text("Ana rolls")
    is_as_filled_in()
    press(ana, "More…")
    press(ana, "Roll d6")
    expect(host.get_by_role("log").get_by_text("Ana rolls")).to_have_count(2)
    host.reload()
    is_as_filled_in()
    first.get_by_label("Granary").check()
    expect(host.get_by_label("Size (1 to 15)")).to_have_value("12")
    press(host, "Choose")
    expect(ana.locator(".seat").first).to_contain_text("Granary")
