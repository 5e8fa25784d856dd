"""Each form is sent twice as its page drew it, as a double tap or a second device sends it."""

import pytest
from django.test import Client
from django.urls import reverse

from designlab.tables import moments, next_table, play
from designlab.tables.models import SeatLink
from designlab.tables.play import Tap
from games.engine import Action
from tests.tables.helpers import fresh, lobby, log_of, started
from tests.web.page_forms import open_form


def button_of(client, address, value):
    """Gives a function that presses the first button whose value begins so."""
    form = open_form(client, address, f'value="{value}')
    pressed = form.tag.select_one(f'[name=do][value^="{value}"]')["value"]
    return lambda: form.send(do=pressed)


def seating_of(table):
    seats = list(table.playtest.seats.values_list("pk", "tester", "is_bot", "table_link"))
    return seats, fresh(table).stream_token, fresh(table).length


@pytest.mark.parametrize("button", ["add", "up", "remove", "bot", "empty", "begin", "new_screen"])
def test_in_the_lobby(game, version, as_owner, button):
    table, _ = lobby(
        game,
        version,
        names=["Ana"] if button == "add" else ["Ana", "Ben"],
        seats=2 if button == "add" else 3,
    )
    before, press = seating_of(table), button_of(as_owner, table.get_absolute_url(), button)
    press()
    once = seating_of(table)
    assert press().status_code == 302
    assert before != once == seating_of(table)


def test_closing_the_table(game, as_owner):
    table, _ = lobby(game)
    press = button_of(as_owner, table.get_absolute_url(), "cancel")
    assert press().url == press().url == game.get_absolute_url()


def test_a_stale_lobby_keeps_the_names_that_it_did_not_change(game, as_owner):
    table, _ = lobby(game, names=[], seats=2)
    one, other = (open_form(as_owner, table.get_absolute_url(), "chairs") for _ in range(2))
    first, second = table.playtest.seats.all()
    one.send(**{f"name-{first.pk}": "Ana"})
    other.send(**{f"name-{second.pk}": "Ben"})
    assert list(map(str, table.playtest.seats.all())) == ["Ana", "Ben"]


def test_joining_though_the_first_answer_and_its_cookie_were_lost(game):
    table, _ = lobby(game, names=[], seats=3)
    form = open_form(Client(), reverse("join_table", args=[table.code]))
    first = form.send(name="Ana")
    form.client = Client()
    assert form.send(name="Ana").url == first.url == table.links.get().get_absolute_url()


def test_moving_a_seat_to_a_new_phone(game, as_owner):
    table, _ = started(game)
    free = button_of(as_owner, table.get_absolute_url(), "free")
    free()
    waiting = SeatLink.objects.get(is_claimed=False).get_absolute_url()
    form, rival = open_form(Client(), waiting), open_form(Client(), waiting)
    taken = form.send().url
    free()
    assert form.send().url == taken
    assert Client().get(taken).status_code == 200
    assert rival.send().status_code == 404


def test_deleting_a_moment(game, as_owner):
    table, _ = started(game)
    moment = moments.mark(table, None, "bored")
    address = reverse("delete_moment", args=[game.slug, table.playtest_id, moment.pk])
    assert as_owner.post(address).url == as_owner.post(address).url


def test_undo_takes_back_one_entry_until_another_is_asked_for(game):
    table, links = started(game)
    for points in "12":
        play.move(table, Tap(0), Action("add_points", {"player": "0", "points": points}))
    ana, ben = (link.get_absolute_url() for link in links)
    first, redrawn, bens = (open_form(Client(), each, 'value="undo"') for each in (ana, ana, ben))
    assert [form.send().status_code for form in (first, first, redrawn)] == [302] * 3
    assert "Someone else has just taken that back." in bens.send().text
    assert log_of(table)[1:] == ["Ana takes back the last move: “Ana scores 2, for a total of 3.”"]

    for address in (ana, ben):
        form = open_form(Client(), address, 'value="undo"')
        sending = form.tag.select("button:not([type=button])")
        assert [bool(button.find_parent(class_="tray")) for button in sending] == [True]
    assert "Ana scores 1" in form.tag.text
    form.send()
    assert log_of(table)[-1] == "Ben takes back the last move: “Ana scores 1, for a total of 1.”"


def test_playing_again_opens_one_table(game, as_owner):
    table, _ = started(game)
    play.end_early(table, Tap(0))
    form = open_form(as_owner, table.get_absolute_url(), "Play again")
    assert form.send().url == form.send().url == next_table.next_table(table).get_absolute_url()
