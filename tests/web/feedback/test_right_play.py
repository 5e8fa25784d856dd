"""Which play an answer is filed under, how often, and what its form gives away."""

import datetime

import pytest
from django.utils import timezone

from designlab.designs.team import set_visibility
from designlab.playtests.exporting import response_records
from designlab.playtests.feedback.links import game_link, open_blind_test, set_link_open
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer
from designlab.tables.models import SeatLink, Table
from designlab.web.access import SEAT_TOKENS
from tests.factories import make_version
from tests.web.page_forms import open_form

NAMES = "Card: Lantern"


def days_ago(days):
    return timezone.localdate() - datetime.timedelta(days=days)


@pytest.fixture
def code(game):
    return game_link(game).get_absolute_url()


@pytest.mark.parametrize(("days", "label"), [(330, "4.0"), (1, "1.0")])
def test_the_printed_code_leaves_an_old_versions_play(client, game, version, code, days, label):
    played = create_playtest(game, version, date=days_ago(days))
    make_version(game, "4.0")
    client.post(code, {"pick_fun": 4})
    response = game.responses.get()
    assert (response.version.label, response.playtest == played) == (label, label == "1.0")


def test_the_printed_code_leaves_an_old_play_of_the_latest_version(client, game, version, code):
    create_playtest(game, version, date=days_ago(330))
    client.post(code, {"pick_fun": 4})
    response = game.responses.get()
    assert (response.version, response.playtest) == (version, None)


def test_a_mistyped_year_does_not_take_the_code_from_tonights_play(client, game, version, code):
    create_playtest(game, version, date=days_ago(-365))
    tonight = create_playtest(game, version, date=days_ago(0))
    assert client.get(code).context["playtest"] == tonight


def test_a_branch_does_not_move_the_printed_code(client, game, version, code):
    played = create_playtest(game, make_version(game, "2.0"), date=days_ago(20))
    make_version(game, "1.1", parent=version, rules="A side road.")
    assert client.get(code).context["playtest"] == played


def test_the_printed_code_lists_names_only_for_readers(client, as_owner, game, shared, code):
    assert NAMES not in client.get(code).text
    client.post(code, {"about_favorite": "lantern"})
    assert Answer.objects.get().card_key
    assert NAMES in client.get(shared).text
    assert NAMES in as_owner.get(code).text
    set_visibility(game, "public")
    assert NAMES in client.get(code).text


@pytest.mark.slow
def test_a_phone_that_played_a_version_sees_its_names_and_no_later_ones(
    client, game, playtest, code
):
    table = Table.objects.create(playtest=playtest, started_at=timezone.now())
    seat = SeatLink.objects.create(table=table, seat=playtest.seated[0], is_claimed=True)
    session = client.session
    session[SEAT_TOKENS] = [seat.token]
    session.save()
    assert NAMES in client.get(code).text
    assert seat.get_absolute_url() in client.post(code, {"pick_fun": 4}, follow=True).text
    make_version(game, "2.0", content=playtest.version.content)
    assert NAMES not in client.get(code + "?unlogged").text


def test_a_closed_link_lists_no_names_when_it_refuses(client, version):
    link = open_blind_test(version)
    set_link_open(link, False)
    page = client.post(link.get_absolute_url(), {"pick_rules_clarity": 2}).text
    assert "has closed" in page
    assert NAMES not in page


@pytest.mark.slow
def test_a_blind_tests_sheets_take_seat_and_date(client, as_owner, at, game, version):
    link, day = open_blind_test(version), days_ago(9)
    log = {"players": 2, "date": day, "seat_order_known": "on", "name_2": "Di"}
    client.post(link.get_absolute_url() + "/log", log)
    sheet = open_form(as_owner, at("type_in", link.pk))
    assert {"seat_number", "date"} <= sheet.values.keys()

    def send(**typed):
        return sheet.send(pick_rules_clarity=2, **{"seat_number": 2, "date": day} | typed)

    send()
    send(date=days_ago(20))
    assert "had 2 players" in send(seat_number=3).text
    assert "yet to come" in send(date=days_ago(-2)).text
    assert [
        (r["date"], r["seat"], r["name"], bool(r["playtest"])) for r in response_records(game)
    ] == [
        (days_ago(20).isoformat(), 2, "", False),
        (day.isoformat(), 2, "Di", True),
    ]
    client.post(link.get_absolute_url() + "/log", log)
    assert "2 plays were logged that day" in send().text
