import re

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from designlab.accounts.models import User
from designlab.designs.models import Membership
from designlab.playtests import models as playtests
from designlab.playtests.log.own_measures import add_measure, record_counts
from designlab.tables import clock, play, swapping
from designlab.tables.play import Tap
from designlab.web.tables import fragments, offers, stream
from games.engine import Action
from tests.factories import client_of, make_user
from tests.tables.helpers import fresh, lobby, next_move, play_on, started
from tests.web.tables.helpers import LIVE, press

ROLL = {"do": "move", "verb": "roll_d6", "key": "first"}
# Drawn anew for each page, or read from the clock.
CHANGING = re.compile(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|data-seconds="\d+">[\d:]+')


def test_the_stream_checks_its_host_method_and_address(site, game):
    (table, links), (other, _) = started(game), started(game)
    address = links[0].get_absolute_url()
    assert site.open(table, address, host="elsewhere.test").status == 400
    assert site.open(table, address, method="POST").status == 405
    for refused in ["/s/wrong/", "/s/\0/", table.get_absolute_url(), "/"]:
        assert site.open(table, refused).status == 404
    assert site.open(other, address).status == 404


@pytest.mark.parametrize("passed_round", [False, True])
def test_what_is_pushed_is_what_a_reload_would_show(site, as_owner, game, version, passed_round):
    table, links = lobby(game, version, names=[] if passed_round else ["Ana", "Ben"], seats=2)
    host, screen = table.get_absolute_url(), reverse("shared_screen", args=[table.stream_token])
    names = {f"name-{seat.pk}": f"Kit {seat.pk}" for seat in table.playtest.seats.all()}
    pages = [site.open(table, each) for each in [screen, *(x.get_absolute_url() for x in links)]]
    site.do(press, as_owner, host, "Start", **names)
    site.do(as_owner.post, host, {"do": "hold:0"})
    pages.append(site.open(table, host, as_owner))
    steps = [
        *[lambda: play_on(table, 1)] * 2,
        lambda: play.undo(table, Tap(0), is_host=True),
        lambda: clock.set_clock(table, "paused"),
        lambda: clock.set_clock(table, "teaching"),
        *[lambda: play_on(table, 1)] * 2,
    ]
    for step in steps:
        site.do(table.refresh_from_db)
        site.do(step)
        for page in pages:
            page.catch_up(table)
            reloaded = site.do(page.client.get, page.address, headers=LIVE).text
            assert CHANGING.sub("", page.html) == CHANGING.sub("", reloaded)


def test_a_move_is_two_writes_and_one_small_push_drawn_once(site, game, monkeypatch):
    table, links = started(game)
    ana, ben = (site.open(table, link.get_absolute_url()) for link in links)
    ana.tap(ROLL)
    ben.catch_up(table)
    ana.catch_up(table)
    drawn, draw = [], fragments.render_to_string
    monkeypatch.setattr(fragments, "_drawn", {})
    monkeypatch.setattr(fragments, "render_to_string", lambda *a: drawn.append(a) or draw(*a))
    queries = site.do(lambda: CaptureQueriesContext(connection).__enter__())

    assert ana.tap(ROLL | {"verb": "roll_d20", "key": "second"}) == (204, "")
    pushed = ben.catch_up(table)
    ana.catch_up(table)

    sql = site.do(lambda: [query["sql"] for query in queries])
    site.do(queries.__exit__, None, None, None)
    assert re.findall("INSERT|UPDATE|DELETE", " ".join(sql)) == ["UPDATE", "INSERT"]
    assert not any('FROM "tables_entry"' in each or 'FROM "playtests' in each for each in sql)
    assert "d20" in pushed
    assert len(pushed) < len(ben.html) / 4
    assert [name for name, _ in drawn].count("tables/_line.html") == 1


def test_a_move_with_a_ticket_counts_once_and_is_refused_in_words(site, game):
    table, links = started(game)
    ana = site.open(table, links[0].get_absolute_url())
    assert [ana.tap(ROLL), ana.tap(ROLL)] == [(204, ""), (204, "")]
    assert site.do(table.entries.count) == 2
    status, text = ana.tap(ROLL | {"verb": "cheat", "key": "second"})
    assert (status, bool(text)) == (409, True)
    assert ana.tap(ROLL | {"key": "with a \0"})[0] == 200


def test_any_other_tap_is_answered_with_its_page(site, game):
    table, links = started(game)
    ana = site.open(table, links[0].get_absolute_url())
    status, text = ana.tap({"do": "clock:paused", "press": "1"})
    assert (status, "Carry on" in text) == (200, True)
    ana.ticket = "from another process"
    ana.tap({"do": "clock:playing", "press": "2"})
    status, text = ana.tap(ROLL)
    assert (status, "d6" in text, site.do(table.entries.count)) == (200, True, 2)


def test_an_onlookers_ticket_makes_no_move(site, game):
    table, _ = started(game)
    viewer = client_of(make_user("viewer", game, "viewer"))
    screen = site.open(table, reverse("shared_screen", args=[table.stream_token]))
    for page in (screen, site.open(table, table.get_absolute_url(), viewer)):
        assert page.tap(ROLL)[0] == 409
    assert site.do(table.entries.count) == 1


LOSSES = {
    "seat freed": ("seat", lambda table: swapping.free_seat(table, table.playtest.seats.first())),
    "link replaced": ("screen", swapping.replace_screen_link),
    "playtest binned": ("seat", lambda table: table.playtest.move_to_bin()),
    "game binned": ("screen", lambda table: table.playtest.game.move_to_bin()),
    "left the team": ("host", lambda _: Membership.objects.filter(role="editor").delete()),
    "signed out": ("host", lambda _: Session.objects.all().delete()),
    "new password": ("host", lambda _: User.objects.update(password="changed")),
    "account shut": ("host", lambda _: User.objects.update(is_active=False)),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_page_that_loses_access_cannot_move_and_is_sent_no_more(site, game, loss):
    table, links = started(game)
    address, client = {
        "seat": (links[0].get_absolute_url(), None),
        "screen": (reverse("shared_screen", args=[table.stream_token]), None),
        "host": (table.get_absolute_url(), client_of(make_user("editor", game, "editor"))),
    }[LOSSES[loss][0]]
    page = site.open(table, address, client)
    page.read_until(lambda: "beat" in page.events[-1])

    # Not `site.do`, which would have the page checked before it taps.
    site.thread.submit(LOSSES[loss][1], table).result()
    assert page.tap(ROLL)[0] in (404, 405)
    site.do(play.move, table, Tap(1), Action("roll_d20"))

    assert "event: page" not in page.read_until()
    assert site.do(table.entries.count) == 2


def test_a_host_who_becomes_a_viewer_is_no_longer_sent_every_hand(site, game, version):
    table, _ = started(game, version)
    editor = client_of(make_user("editor", game, "editor"))
    editor.post(table.get_absolute_url(), {"do": "watch:all"})
    page = site.open(table, table.get_absolute_url(), editor)
    assert "You see everything" in page.html
    assert re.search(r"Moth\d+x", page.html)
    site.do(Membership.objects.filter(role="editor").update, role="viewer")
    site.do(play_on, site.do(fresh, table), 1)
    assert not re.search(r"Moth\d+x", page.catch_up(table))


def test_a_stream_ends_when_its_device_changes_hands(site, as_owner, game, version):
    table, _ = lobby(game, version, names=[], seats=2)
    names = {f"name-{seat.pk}": f"Kit {seat.pk}" for seat in table.playtest.seats.all()}
    address = table.get_absolute_url()
    press(as_owner, address, "Start", **names)
    as_owner.post(address, {"do": "hold:0"})
    page = site.open(table, address, as_owner)
    answer = site.do(as_owner.post, address, {"do": "hold"}, headers=LIVE)
    site.do(play_on, site.do(fresh, table), 1)
    assert "Table-New-Session" in answer
    assert "event: page" not in page.read_until()


def test_a_renamed_tester_is_renamed_on_open_pages(site, game):
    table, links = started(game)
    page = site.open(table, links[0].get_absolute_url())
    site.do(playtests.Tester.objects.filter(name="Ben").update, name="Benedict")
    page.read_until(lambda: "Benedict" in page.html)
    assert page.is_open


def test_an_ending_keeps_what_was_counted_after_its_page_was_opened(site, game, version):
    table, links = started(game, version, options={"rounds": "1"})
    add_measure(game, "Laughs", "number")
    pages = [site.open(table, link.get_absolute_url()) for link in links]
    site.do(transaction.atomic(lambda: record_counts(fresh(table).playtest, {"laughs": 4})))
    while not table.finished_at:
        seat, action = site.do(next_move, table)
        form = {"do": "move", "key": table.length, **dict(offers.fields_of(action))}
        assert pages[seat].tap(form)[0] == 204
        site.do(table.refresh_from_db)
    assert site.do(lambda: fresh(table).playtest.measures["laughs"]) == 4


def test_a_server_that_stops_ends_its_streams(site, game):
    table, links = started(game)
    page = site.open(table, links[0].get_absolute_url(), Client())
    stream.end_streams()
    assert "event: page" not in page.read_until()


def test_typed_text_cannot_pose_as_a_blank(client, game):
    _, links = started(game, names=["<?csrf_token>", "<?nothing>"])
    page = client.get(links[0].get_absolute_url()).text
    assert "&lt;?csrf_token&gt;" in page
    assert "<?" not in page
