import re

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from designlab.playtests.feedback.links import feedback_link
from designlab.tables import play, room, seating
from games.engine import Action, Board, Mark, Offer, Pick, Point, Slot, installed
from tests.factories import client_of, make_user
from tests.games.engine.high_card import HighCard, plugin_with
from tests.tables.helpers import fresh, lobby, play_on, started
from tests.web.tables.helpers import press


def test_a_typed_code_and_a_name_give_a_seat_that_the_phone_remembers(client, game, version):
    table, _ = lobby(game, version, names=["Ana"], seats=2)
    address = client.get(reverse("enter_code"), {"code": table.spoken_code}).url
    seat_address = client.post(address, {"name": "<b>Ben"}).url
    assert "&lt;b&gt;Ben" in client.get(seat_address).text
    assert client.get(address).url == seat_address
    late = Client().post(address, {"name": "Cy"}).text
    assert "Every seat is taken" in late
    assert 'value="Cy"' in late
    assert "No table has that code" in client.get(reverse("enter_code"), {"code": "1"}).text


def test_a_freed_seat_moves_to_one_new_phone(as_owner, game, version):
    table, links = started(game, version)
    page = press(as_owner, table.get_absolute_url(), "New phone").text
    shown = re.search(r"/s/[\w-]+/", page)[0]
    assert Client().get(links[0].get_absolute_url()).status_code == 404
    assert "Moth" not in re.sub("Lantern Moths", "", as_owner.get(shown).text)
    assert "Tap a card" in press(Client(), shown, "Play as Ana").text
    assert as_owner.get(shown).status_code == 404


@pytest.mark.parametrize(
    "button",
    [
        "begin",
        "add",
        "cancel",
        "end",
        "free:{}",
        "empty:{}",
        "stand_in:{}",
        "watch:all",
        "new_screen",
    ],
)
def test_only_the_host_runs_the_table(game, button):
    table, links = lobby(game)
    viewer = client_of(make_user("viewer", game, "viewer"))
    for client, where in [(Client(), links[0]), (viewer, table)]:
        answer = client.post(where.get_absolute_url(), {"do": button.format(links[1].seat_id)})
        assert answer.status_code == 409
    assert fresh(table).revision == table.revision


def test_one_device_plays_the_sheet_without_javascript(as_owner, game):
    table, _ = lobby(game, names=[], seats=2)
    address, seats = table.get_absolute_url(), seating.seats_at(table)
    press(
        as_owner, address, "Start", **{f"name-{seats[0].pk}": "Ana", f"name-{seats[1].pk}": "Ben"}
    )
    refused = press(
        as_owner, address, "End round 1", **{"field-points_0": "7", "field-points_1": "x"}
    )
    assert "Ben: Enter a number" in refused.text
    assert 'value="7"' in refused.text
    press(as_owner, address, "End round 1", **{"field-points_0": "7", "field-points_1": "9.5"})
    page = press(as_owner, address, "Highest score wins").text
    assert "Ben wins" in page
    assert [seat.score for seat in table.playtest.seats.all()] == [7, 9.5]
    assert all(feedback_link(table.playtest, seat).get_absolute_url() in page for seat in seats)


def test_a_player_goes_on_to_their_own_feedback_form_only(client, game, version):
    table, links = started(game, version)
    play_on(table)
    page = client.get(links[0].get_absolute_url()).text
    assert re.findall(r'href="/f/([\w-]+)', page) == [links[0].seat.feedback_links.get().token]


def test_a_table_opens_and_ends_with_its_referee_removed(as_owner, game, version, monkeypatch):
    table, links = started(game, version)
    play_on(table, 2)
    monkeypatch.delitem(installed().plugins, "high-card")
    room._rooms.clear()
    page = Client().get(links[0].get_absolute_url()).text
    assert "has the high card" in page
    assert "referee is not installed" in page
    assert "Ended early" in press(as_owner, table.get_absolute_url(), "End the game").text


class Boards(HighCard):
    def slots(self, rules):
        sizes = {"grid": (3, 2), "track": (4,), "plane": (10, 10)}
        boards = {shape: Slot(shape, shape, "everyone", size=size) for shape, size in sizes.items()}
        return super().slots(rules) | boards

    def setup(self, table):
        for slot, at in [("grid", [2, 0]), ("track", 1), ("plane", [3, 4])]:
            table.draw("deck", slot, at)
        table.wait(0)

    def offers(self, view):
        return [Offer("aim", "Aim", {"at": Point(0, 0, 9, 9), "how": Pick(["far", "near"])})]

    def board(self, view):
        return Board(9, 9, [Mark("rect", {}, tap=Action("aim", {"at": [1, 2], "how": "far"}))])

    def apply(self, table, seat, action):
        table.say(f"Aimed {action.values['how']} at {action.values['at']}.")
        table.wait(0)


def test_boards_are_drawn_and_tapped(client, game, version, monkeypatch):
    monkeypatch.setitem(installed().plugins, "high-card", plugin_with(Boards()))
    address = started(game, version)[1][0].get_absolute_url()
    soup = BeautifulSoup(client.get(address).text, "html.parser")
    filled = [bool(place.span) for place in soup.select(".places > div")]
    assert [index for index, has_card in enumerate(filled) if has_card] == [2, 6 + 1]
    assert soup.select_one(".plane > div")["style"] == "--x: 3; --y: 4"
    fields = {}
    for each in soup.select(f"#{soup.select_one('rect[data-sends]')['data-sends']} input"):
        fields.setdefault(each["name"], []).append(each["value"])
    assert "Aimed far at [1, 2]." in client.post(address, fields, follow=True).text


def test_the_playtest_leads_back_to_its_table_and_then_to_its_log(game):
    table, _ = started(game)

    def drawn():
        context = {"game": game, "playtest": fresh(table).playtest}
        return render_to_string("tables/_for_playtest.html", context)

    assert "Back to the table" in drawn()
    play.end_early(table, play.Tap(0))
    assert reverse("table_log", args=[game.slug, table.playtest_id]) in drawn()
