import pytest
from django.test import Client
from django.urls import reverse

from designlab.groups.plays import open_shelf_table
from designlab.playtests.log.recording import create_playtest
from designlab.tables import seating, starting
from designlab.tables.models import Table
from tests.factories import client_of
from tests.groups.factories import make_member
from tests.tables.helpers import fresh, high_card_version, play_on
from tests.web.groups.endings import ENDINGS
from tests.web.page_forms import open_form
from tests.web.tables.conftest import site  # noqa: F401
from tests.web.tables.helpers import press

pytestmark = pytest.mark.slow


def table_page(table, name):
    return reverse(name, args=[table.playtest.game.slug, table.playtest_id])


def test_a_member_hosts_a_table_to_its_end_and_reaches_nothing_else(club, monkeypatch):
    high_card_version(club.game, monkeypatch, "2.0")
    ben, start = club.ben.client, club.address("start_shelf_table", club.entry.pk)
    address = open_form(ben, start).send(seats="2").url
    table = Table.objects.get()
    seating.join(table, "Cleo")
    in_play = press(ben, address, "Start")
    assert [str(seat) for seat in seating.seats_at(table)] == ["Ben", "Cleo"]
    play_on(table := fresh(table))
    ended = ben.get(address)
    assert club.address("shelf_play", club.entry.pk, table.playtest_id) in ended.text
    for name in ("replay", "playtest", "new_patch", "override"):
        assert ben.get(table_page(table, name)).status_code == 404
        assert f'"{table_page(table, name)}"' not in in_play.text + ended.text
    assert ben.get(table_page(table, "table_rules")).status_code == 200
    logs = [c.get(table_page(table, "table_log")).context["lines"] for c in (ben, club.ada.client)]
    assert [any(line.to == 1 for line in log) for log in logs] == [False, True]
    following = ben.post(table_page(table, "play_again"), follow=True).context["table"]
    assert following.playtest.from_shelf.member == club.ben


def test_it_is_still_the_groups_table_when_its_designer_plays_again(club, monkeypatch):
    high_card_version(club.game, monkeypatch, "2.0")
    table = open_shelf_table(club.entry, club.ben, seats=2)
    for name in ("Ben", "Cleo"):
        seating.join(table, name)
    starting.begin(table)
    play_on(table := fresh(table))
    following = club.ada.client.post(table_page(table, "play_again"), follow=True).context["table"]
    assert (following.playtest.follows, following.playtest.group_key) == (
        table.playtest,
        club.group.uuid,
    )


def test_only_its_starter_and_the_organisers_host_it(club):
    table = open_shelf_table(club.entry, club.ben, seats=2)
    cleo = client_of(make_member(club.group, "Cleo").user)
    assert cleo.get(table.get_absolute_url()).status_code == 404
    assert "Close the table" in club.teacher.client.get(table.get_absolute_url()).text
    own = starting.open_table(club.game, None, table.plugin, mode="scorepad", seats=2)
    typed = create_playtest(club.game)
    for client in (club.teacher.client, club.ben.client):
        for playtest in (own.playtest, typed):
            address = reverse("table", args=[club.game.slug, playtest.pk])
            assert client.get(address).status_code == 404
    for _ in range(2):
        closed = club.ben.client.post(table.get_absolute_url(), {"do": "cancel"})
        assert closed.url == club.game.get_absolute_url()


def test_a_removed_member_loses_their_seat_and_the_others_play_on(club):
    table = open_shelf_table(club.entry, club.teacher, seats=2)
    join = reverse("join_table", args=[table.code])
    his = open_form(club.ben.client, join).send().url
    hers = Client().post(join, {"name": "Cleo"}).url
    starting.begin(table)
    ENDINGS["he is removed"](club)
    assert [Client().get(seat).status_code for seat in (his, hers)] == [404, 200]
    assert [str(seat) for seat in seating.seats_at(table)] == ["Ben", "Cleo"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_open_stream_ends_with_the_access(site, club, ending):  # noqa: F811
    table = open_shelf_table(club.entry, club.ben, seats=2)
    seat = seating.join(table, "Cleo").get_absolute_url()
    pages = [site.open(table, table.get_absolute_url(), club.ben.client), site.open(table, seat)]
    assert [page.status for page in pages] == [200, 200]
    site.do(ENDINGS[ending], club)
    for page in pages:
        page.read_until()
        assert not page.is_open
        assert page.tap({"do": "move", "key": "late"})[0] in (403, 404)


def test_a_demoted_organisers_stream_ends(site, club):  # noqa: F811
    cleo = make_member(club.group, "Cleo", organiser=True)
    table = open_shelf_table(club.entry, club.ben, seats=2)
    page = site.open(table, table.get_absolute_url(), client_of(cleo.user))
    assert page.status == 200
    site.do(club.teacher.client.post, club.address("set_group_role", cleo.pk))
    page.read_until()
    assert not page.is_open
