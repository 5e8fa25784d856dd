import io
import re
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse

from designlab import limits
from designlab.designs.attachments import add_picture
from designlab.playtests.feedback.links import feedback_link, open_blind_test, set_link_open
from designlab.playtests.log.recording import create_playtest
from designlab.printing.jobs import make_print_file
from designlab.printing.models import PrintJob
from designlab.tables import play
from designlab.tables.models import Table
from designlab.tables.play import Tap
from tests.factories import make_version
from tests.pictures import picture_bytes
from tests.tables.helpers import lobby
from tests.web.page_forms import open_form
from tests.web.tables.helpers import press


@pytest.fixture
def blind(game, owner):
    key = add_picture(game, picture_bytes(size=(9, 5)), "map.png", owner).key
    version = make_version(game, "1.0", rules=f"# Play\n\n![Map]({key})", cards={"Moth": 2})
    return open_blind_test(version, "Priya's club", "quick-pulse")


def start(client, blind, **typed):
    form = open_form(client, reverse("blind_table", args=[blind.token]))
    return form.send(**{"seats": "2", "name": "Ana", **typed})


def test_a_table_is_the_blind_tests_play_and_so_is_the_next(blind, game):
    phone = Client()
    address = start(phone, blind).url
    press(phone, address, "Start")
    play.end_early(Table.objects.get(), Tap(0))
    ended = phone.get(address).text
    assert feedback_link(game.playtests.get(), game.playtests.get().seats.first()).token in ended
    again = open_form(phone, address, "Play again").send().url

    assert "Who is playing?" in phone.get(again).text
    plays = blind.plays.values_list("playtest__kind", "playtest__version", "form")
    assert list(plays) == [("blind", blind.version_id, "quick-pulse")] * 2
    assert Client().get(address).status_code == 404


def test_its_host_is_led_to_nothing_private(blind, game):
    create_playtest(game, blind.version, ["Zebedee"], notes="A private note")
    teams_table, _ = lobby(game)
    phone = Client()
    address = start(phone, blind, plays=None).url
    pages = [phone.get(address).text, press(phone, address, "Start").text]
    pages.append(phone.get(f"{address}rules/").text)
    play.end_early(Table.objects.last(), Tap(0))
    pages += [phone.get(address).text, phone.get(f"{address}log/").text]

    assert not re.search("Zebedee|private note|Priya", "".join(pages))
    links = set(re.findall(r'(?:href|src)="(/games/[^"#?]*)', "".join(pages)))
    assert any(link.endswith(".png") for link in links)
    assert dict.fromkeys(links, 200) == {link: phone.get(link).status_code for link in links}
    for private in (game, teams_table, Table.objects.last().playtest):
        assert phone.get(private.get_absolute_url()).status_code == 404


@pytest.mark.slow
def test_closing_the_lobby_leads_back_to_the_test_twice(blind):
    phone = Client()
    address = start(phone, blind).url
    for _ in range(2):
        assert phone.post(address, {"do": "cancel"}).url == blind.get_absolute_url()


@pytest.mark.slow
def test_a_player_needs_a_name_and_a_link_takes_only_so_many_tables(blind, monkeypatch):
    assert "Enter your name" in start(Client(), blind, name=" ").text
    monkeypatch.setattr(limits, "BLIND_PLAYS_PER_HOUR", 1)
    assert start(Client(), blind).status_code == 302
    assert "at most 1 plays an hour" in start(Client(), blind).text
    assert Table.objects.count() == 1


@pytest.mark.slow
def test_the_table_ends_with_its_link(site, blind, as_owner):
    phone = Client()
    address = site.do(start, phone, blind).url
    table = Table.objects.get()
    seat = table.links.get()
    form = feedback_link(table.playtest, seat.seat)
    others = [seat.get_absolute_url(), reverse("shared_screen", args=[table.stream_token])]
    pages = [site.open(table, address, phone), *(site.open(table, one) for one in others)]
    picture = reverse("attachment", args=[blind.game.slug, blind.game.attachments.get().key])

    site.do(set_link_open, blind, False)

    for page in pages:
        page.read_until()
    for one in (address, *others, picture, reverse("join_table", args=[table.code])):
        assert site.do(phone.get, one).status_code == 404
    assert "closed this form" in site.do(phone.get, form.get_absolute_url()).text
    assert site.do(as_owner.get, address).status_code == 200
    site.do(set_link_open, blind, True)
    assert site.do(phone.get, address).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tabletop-simulator", "screentop"])
def test_a_blind_test_gives_tabletop_files_whose_pictures_end_with_it(blind, kind):
    phone = Client()
    address = phone.post(reverse("blind_print", args=[blind.token]), {"kind": kind}).url
    make_print_file.call(PrintJob.objects.get().pk)
    assert "Download" in phone.get(address).text
    archive = ZipFile(io.BytesIO(b"".join(phone.get(f"{address}?file"))))
    if kind == "screentop":
        assert b"Moth" in archive.read("cells.txt")
        return
    saved = archive.read(next(name for name in archive.namelist() if name.endswith(".json")))
    picture = re.search(r'"FaceURL": ?"([^"]+)"', saved.decode())[1]
    assert Client().get(picture).status_code == 200
    set_link_open(blind, False)
    assert Client().get(picture).status_code == 404
