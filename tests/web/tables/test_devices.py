"""Who holds which seat on which device, and what each device is shown."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from designlab.tables import bots, log, seating
from games.engine import WATCHER, Offer, installed
from tests.games.engine.high_card import HighCard, plugin_with
from tests.tables.helpers import fresh, lobby, play_on, started
from tests.web.tables.helpers import press


def hands_on(page, table):
    """The seats whose cards a page gives away."""
    with log.reading(fresh(table)) as played:
        view = played.view(WATCHER)
        return [
            seat
            for seat in range(played.rules.players)
            if any(card.name in page.text for card in view.cards(f"hand.{seat}"))
        ]


def begun_with_typed_names(host, table, *names):
    seats = [seat for seat in seating.seats_at(table) if seating.is_empty(seat)]
    typed = {f"name-{seat.pk}": name for seat, name in zip(seats, names, strict=False)}
    return press(host, table.get_absolute_url(), "Start", **typed)


@pytest.fixture
def shared(as_owner, game, version):
    """Ana has her own phone. Ben and Cy share the host's."""
    table, _ = lobby(game, version, names=["Ana"], seats=3, options={"rounds": "1"})
    begun_with_typed_names(as_owner, table, "Ben", "Cy")
    return fresh(table)


def test_a_shared_device_shows_one_hand_at_a_time_and_none_in_between(as_owner, shared):
    address = shared.get_absolute_url()
    play_on(shared, 1)
    assert "Hand it to Ben" in as_owner.get(address).text
    steps = [("I am Ben", [1]), ("Moth", [1]), ("hand it to Cy", []), ("I am Cy", [2])]
    steps += [("Pause", []), ("Carry on", []), ("I am Cy", [2]), ("Moth", []), ("Undo", [])]
    for label, shown in steps:
        page = press(as_owner, address, label)
        assert (label, hands_on(page, shared)) == (label, shown)
        whole_log = as_owner.get(re.search(r'href="(/s/[\w-]+/log/)"', page.text)[1])
        assert ("You play" in whole_log.text) == ("You play" in page.text)
    play_on(shared)
    assert len(re.findall(r'href="/f/', as_owner.get(address).text)) == 2


def test_a_shared_device_cannot_look_at_or_act_for_another_phones_seat(as_owner, shared):
    address = shared.get_absolute_url()
    assert hands_on(as_owner.post(address, {"do": "hold:0"}, follow=True), shared) == []
    refused = as_owner.post(address, {"do": "move", "verb": "play", "as": "0"})
    assert (refused.status_code, hands_on(refused, shared)) == (409, [])


def test_someone_whose_name_was_typed_can_still_join_on_their_phone(game, version):
    table, _ = lobby(game, version, names=[], seats=2)
    second = seating.seats_at(table)[1]
    seating.name_seats(table, {second.pk: "Ben"})
    assert seating.join(table, "ben").seat == second


def test_a_bot_stands_in_until_the_seat_is_taken_back(client, game, version, settings):
    settings.BOT_SECONDS = 0
    table, links = started(game, version)
    ana = links[0].get_absolute_url()
    before = client.get(ana)
    assert "Tap a card" not in press(client, ana, "Let a bot play").text
    assert "A bot is playing this seat" in press(client, ana, "Moth", before).text
    bots.take_turn(table)
    play_on(table, 1)
    assert "Tap a card" in press(client, ana, "Take my seat back").text
    assert (bots.take_turn(table), table.entries.count()) == (None, 3)


def test_a_latecomer_takes_over_from_a_bot(client, as_owner, game, version):
    table, _ = started(game, version, seats=3)
    page = press(as_owner, table.get_absolute_url(), "Move Bot 3 to a new phone")
    shown = re.search(r"/s/[\w-]+/", page.text)[0]
    assert "at this table already" in press(client, shown, "Take the seat", name="Ana").text
    assert bots.bot_seats(table) == [2]
    assert hands_on(press(client, shown, "Take the seat", name="Cy"), table) == [2]
    assert (bots.bot_seats(table), str(seating.seats_at(table)[2])) == ([], "Cy")


def test_a_host_watches_everything_only_once_the_table_is_told(as_owner, game, version):
    table, links = started(game, version)
    address, ana, told = table.get_absolute_url(), links[0].get_absolute_url(), "see every secret"
    screen = reverse("shared_screen", args=[table.stream_token])
    assert hands_on(as_owner.get(address), table) == []
    assert told not in Client().get(ana).text
    assert hands_on(press(as_owner, address, "Watch everything"), table) == [0, 1]
    play_on(table, 1)
    assert "to Ana</span>" in as_owner.get(address).text
    assert hands_on(as_owner.get(screen), table) == []
    assert hands_on(press(as_owner, address, "only what is public"), table) == []
    assert told in Client().get(ana).text


def test_a_host_with_a_seat_cannot_watch_everything(as_owner, shared):
    assert as_owner.post(shared.get_absolute_url(), {"do": "watch:all"}).status_code == 409


def test_the_shared_screen_only_shows_and_its_link_can_be_replaced(client, as_owner, game):
    table, _ = started(game)
    screen = reverse("shared_screen", args=[table.stream_token])
    page = client.get(screen).text
    assert ("Ana" in page, "<form" in page) == (True, False)
    assert client.post(screen, {"do": "undo"}).status_code == 405
    press(as_owner, table.get_absolute_url(), "Replace the link")
    assert client.get(screen).status_code == 404


class Mastered(HighCard):
    """The game master calls on Ben, who wins by answering. Nothing is hidden."""

    masters = 1

    def slots(self, rules):
        return {}

    def setup(self, table):
        table.wait(2)

    def offers(self, view):
        return [Offer("go", "Call" if view.seat == 2 else "Answer")]

    def apply(self, table, seat, action):
        table.wait(1) if seat == 2 else table.finish("played_out", [seat])


def test_a_game_master_is_no_player_and_an_open_game_follows_the_turn(
    as_owner, game, version, monkeypatch
):
    monkeypatch.setitem(installed().plugins, "high-card", plugin_with(Mastered()))
    table, _ = lobby(game, version, names=["Ana"], seats=2)
    address = table.get_absolute_url()
    assert "Game master" in begun_with_typed_names(as_owner, table, "Ben").text
    assert "Call" not in press(as_owner, address, "Ben").text
    press(as_owner, address, "Game master")
    press(as_owner, address, "Call")
    press(as_owner, address, "Answer")
    seats = table.playtest.seats.all()
    assert [(str(seat), seat.won) for seat in seats] == [("Ana", False), ("Ben", True)]
