"""A sheet's forms, as a browser without JavaScript sends them."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from designlab.designs.content import Content
from designlab.tables import play
from designlab.tables.log import reading
from games.engine import WATCHER
from tests.factories import make_version
from tests.tables.helpers import fresh, log_of, next_move, started
from tests.tables.sheets import sheet_version
from tests.web.page_forms import form_in, open_form


def labels(form, name):
    controls = form.tag.select(f"[name='field-{name}']")
    return {each.parent.get_text(" ", strip=True): each["value"] for each in controls}


def test_a_form_narrows_step_by_step_and_moves_only_when_it_is_sent(game):
    table, links = started(game, sheet_version(game, "orders"))
    client = Client()
    form = open_form(client, links[0].get_absolute_url(), "first_card")
    assert not labels(form, "second_card")
    firsts = labels(form, "first_card")
    chosen, *others = firsts.values()
    form = form_in(client, form.send(narrow="1", **{"field-first_card": chosen}), "first_card")
    assert list(labels(form, "second_card").values()) == others
    form = form_in(client, form.send(narrow="1", **{"field-second_card": others[0]}), "first_card")
    assert "Size (1 to 17)" in form.tag.text
    assert fresh(table).length == 1

    refused = form.send(**{"field-size": "18"})
    assert refused.status_code == 409
    form = form_in(client, refused, "first_card")
    assert form.values["field-second_card"] == [others[0]]
    assert form.send(**{"field-size": "17"}).status_code == 302
    assert fresh(table).length == 2


def test_an_answer_that_no_longer_fits_takes_the_later_questions_away(game):
    _, links = started(game, sheet_version(game, "orders"))
    client = Client()
    form = open_form(client, links[0].get_absolute_url(), "first_card")
    card = next(iter(labels(form, "first_card").values()))
    same = {"field-first_card": card, "field-second_card": card}
    form = form_in(client, form.send(narrow="1", **same), "first_card")
    assert form.values["field-second_card"] == []
    assert "field-size" not in form.values


def test_backs_are_picked_without_naming_a_card(game):
    table, links = started(game, sheet_version(game, "pickpocket"))
    with reading(table) as played:
        hidden = played.view(WATCHER).cards("hand.1")
    client = Client()
    answer = client.get(links[0].get_absolute_url())
    form = form_in(client, answer, "victim")
    assert len(form.tag.select(".playing-card.back")) == 4
    assert not [card for card in hidden if f">{card.face.name}<" in answer.text]
    assert not [card for card in hidden if card.name in answer.text]
    back = form.tag.select("[name=field-card]")[2]["value"]
    assert form.send(**{"field-card": back}).status_code == 302
    with reading(table) as played:
        assert played.view(0).cards("discards")[0] in hidden


def test_nobody_is_shown_who_is_awaited_in_secret(game):
    table, links = started(game, sheet_version(game, "orders"), names=("Ana", "Ben", "Cy"))
    play.move(table, play.Tap(0), next_move(table)[1])
    with reading(table) as played:
        assert played.awaited == (1, 2)
    for address in (links[0].get_absolute_url(), f"/screen/{table.stream_token}/"):
        page = BeautifulSoup(Client().get(address).text, "html.parser")
        assert not page.select(".seat.awaited")
        assert page.select_one(".dock .waiting").text == "Waiting for the others"


def test_a_sheet_that_needs_people_offers_no_bot(game, as_owner):
    table, _ = started(game, sheet_version(game, "pickpocket"))
    assert "Let a bot play" not in as_owner.get(table.get_absolute_url()).text


def test_tools_and_a_large_boards_list_are_sent_only_when_they_are_wanted(game):
    _, links = started(game, sheet_version(game, "go"))
    address = links[0].get_absolute_url()
    usual, full = (Client().get(address + query).text for query in ("", "?full"))
    for wanted in ("by-hand-", "Column 19, row 19"):
        assert (wanted in usual, wanted in full) == (False, True)


@pytest.fixture
def pad(game):
    return started(game, sheet_version(game, "scorepad"), mode="scorepad")


def boxes(lead="", **columns):
    seats = {"ana": 0, "ben": 1}
    return {
        f"{lead}field-answer-for-{seats[name]}|1|{question}": typed
        for name, column in columns.items()
        for question, typed in column.items()
    }


def alert_in(answer):
    return BeautifulSoup(answer.text, "html.parser").select_one("[role=alert]").text


def scores(table):
    return list(table.playtest.seats.values_list("score", flat=True))


def test_one_wrong_box_stores_no_column_and_loses_nothing(pad):
    table, links = pad
    client = Client()
    form = open_form(client, links[0].get_absolute_url(), "#pad")
    refused = form.send(**boxes(ana={"fields": "4", "coins": "5"}, ben={"sheep": "13"}))
    assert "Ben · Sheep (0 to 12): Enter a number from 0 to 12." in refused.text
    assert fresh(table).length == 1
    form = form_in(client, refused, "#pad")
    for _ in range(2):
        assert form.send(**boxes(ben={"sheep": "8"})).status_code == 302
    assert scores(table) == [3.25, 7]
    page = BeautifulSoup(client.get(links[0].get_absolute_url()).text, "html.parser")
    parts = [row.get_text(" ") for row in page.select(".breakdown tbody tr")]
    assert parts == [
        *("Land 4 -1", "Herds -2 3", "Crafts 0 0", "Money 1.25 0"),
        *("Awards 0 5", "Debts 0 0", "Total 3.25 7"),
    ]
    assert "Flock" not in page.select_one(".felt").text


def test_players_may_fill_in_their_own_columns_but_not_the_same_one_twice(pad):
    table, links = pad
    first, second = (open_form(Client(), link.get_absolute_url(), "#pad") for link in links)
    assert first.send().status_code == 409
    assert first.send(**boxes(ana={"fields": "4"})).status_code == 302
    assert "Someone else" in second.send(**boxes(ana={"fields": "1"}, ben={"fields": "2"})).text
    assert second.send(**boxes(ben={"fields": "2"})).status_code == 302
    assert scores(table) == [2, 0]


@pytest.mark.parametrize(
    ("ending", "picks"), [('value="end"', {}), ("by-hand-finish", {"field-how": "nobody.wins"})]
)
def test_an_ending_never_drops_what_is_typed_in_the_grid(pad, as_owner, ending, picks):
    table, _ = pad
    form = open_form(as_owner, f"{table.get_absolute_url()}?full", ending)
    grid = open_form(as_owner, table.get_absolute_url(), "#pad").values
    typed = {f"typed-{name}": value for name, value in grid.items()} | picks
    refused = form.send(**typed | boxes("typed-", ana={"fields": "4"}))
    assert "Type the numbers of Ben too." in alert_in(refused)
    form.send(**typed | boxes("typed-", ana={"fields": "4"}, ben={"fields": "2"}))
    assert scores(table) == [2, 0]
    assert "Ana wins" in log_of(table)[-1]


def test_finish_waits_for_the_rest_of_a_half_entered_grid(pad, as_owner):
    table, _ = pad
    open_form(as_owner, table.get_absolute_url(), "#pad").send(**boxes(ana={"fields": "4"}))
    assert (
        open_form(as_owner, f"{table.get_absolute_url()}?full", "by-hand-finish")
        .send(**{"field-how": "nobody.wins"})
        .status_code
        == 409
    )
    assert not fresh(table).finished_at


@pytest.mark.slow
def test_one_number_each_never_counts_0_for_a_player_on_another_device(game):
    sheet = (
        "players 2\neach player has\n  counter score\nscorepad\n  all at once\n"
        "    ask for points\n    add points to score\n  finish, highest score wins\n"
    )
    version = make_version(game, "1.0", content=Content(sheet=sheet))
    table, links = started(game, version, mode="scorepad")
    first, second = (open_form(Client(), link.get_absolute_url(), "#pad") for link in links)
    first.send(**boxes(ana={"points": "4"}))
    assert not fresh(table).finished_at
    second.send(**boxes(ben={"points": "6"}))
    assert scores(table) == [4, 6]
