import pytest
from django.test import Client
from django.urls import reverse

from designlab.errors import Refusal
from designlab.playtests.feedback.links import feedback_link
from designlab.tables import next_table, play, seating, starting
from designlab.tables.play import Tap
from tests.tables.helpers import lobby, started
from tests.web.page_forms import open_form


def test_the_code_and_the_thanks_page_lead_a_phone_to_its_next_seat(game):
    table, _ = lobby(game, names=["Ana"], seats=2)
    phone = Client()
    seat = open_form(phone, reverse("join_table", args=[table.code])).send(name="Ben").url
    starting.begin(table)
    play.end_early(table, Tap(0))
    form = feedback_link(table.playtest, table.playtest.seats.last()).get_absolute_url()
    assert seat in phone.get(open_form(phone, form).send().url).text
    stranger = Client()
    assert seat not in stranger.get(open_form(stranger, form).send().url).text

    second = next_table.play_again(table)
    starting.begin(second)
    play.end_early(second, Tap(0))
    third = next_table.play_again(second)
    code = reverse("join_table", args=[third.code])
    assert phone.get(code).url == third.links.get(seat__tester__name="Ben").get_absolute_url()
    assert stranger.get(code).status_code == 200


def test_an_ending_stays_while_there_is_a_next_table(game):
    table, _ = started(game)
    play.end_early(table, Tap(0))
    following = next_table.play_again(table)
    with pytest.raises(Refusal, match="gone on to the next table"):
        play.undo(table, Tap(0), is_host=True)
    starting.cancel(following)
    play.undo(table, Tap(0), is_host=True)
    assert not table.finished_at


def test_a_closed_lobby_leads_a_phone_back_to_its_last_seat(game):
    table, _ = lobby(game, names=["Ana"], seats=3)
    phone, newcomer = Client(), Client()
    seat = open_form(phone, reverse("join_table", args=[table.code])).send(name="Ben").url
    starting.begin(table)
    play.end_early(table, Tap(0))
    following = next_table.play_again(table)
    assert f'href="{seat}">Back to the last game' in phone.get(seat, follow=True).text
    seating.add_seat(following)
    joined = open_form(newcomer, reverse("join_table", args=[following.code])).send(name="Cy")
    assert "Back to the last game" not in newcomer.get(joined.url).text
    starting.cancel(following)
    assert "Give your feedback" in phone.get(seat).text
