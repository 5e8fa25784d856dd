"""Each folder here holds what one release wrote. Once it is released, those files never change."""

import html
import json
import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import pytest
from django.conf import global_settings
from django.test import Client
from django.urls import resolve

from designlab.accounts.models import User
from designlab.designs.attachments import file_path
from designlab.designs.models import Game
from designlab.library.backup.schema import stored_models
from designlab.library.transfer import import_game
from designlab.server.prepare import prepare_database
from designlab.simulations.models import Simulation
from designlab.tables.clock import PLAYING, set_clock
from designlab.tables.models import Table
from games import engine
from tests.factories import client_of
from tests.library.sites import Site, new_database, own_apps
from tests.releases.surface import KEPT_ADDRESSES, promised, whole_surface
from tests.simulations.steps import work
from tests.tables.helpers import play_on

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text("utf-8"))


@pytest.fixture
def folder(tmp_path, django_db_blocker):
    with django_db_blocker.unblock():
        yield tmp_path


def expect_pages(client, pages):
    for address, words in pages.items():
        assert words in client.get(address, follow=True).text, address


def expect_the_game(game, client, facts):
    assert {name: getattr(game, name).count() for name in facts["counts"]} == facts["counts"]
    assert all(file_path(attachment.key).exists() for attachment in game.attachments.all())
    expect_pages(client, facts["pages"])


def expect_the_site(facts):
    owner = User.objects.get(username=facts["username"])
    expect_the_game(Game.objects.get(slug=facts["game"]), client_of(owner), facts)
    expect_pages(Client(), facts["links"])
    table = Table.objects.get(finished_at=None)
    # The table was left on the day of the release, so by now it counts as paused.
    set_clock(table, PLAYING)
    play_on(table, 10_000)
    assert table.finished_at
    return owner


def expect_every_page_to_open(client, home):
    """Follows the game's links, to a few addresses of each route."""
    waiting, seen, visits = [home], {home}, {}
    while waiting:
        address = waiting.pop(0)
        route = resolve(urlsplit(address).path).url_name
        visits[route] = visits.get(route, 0) + 1
        if visits[route] > 5:
            continue
        answer = client.get(address, follow=True)
        # A refusal is an answer too, such as that a finished table can no longer be changed.
        assert answer.status_code in {200, 409}, address
        text = answer.text if answer["Content-Type"].startswith("text/html") else ""
        for link in re.findall(r'<a [^>]*href="([^"#]+)', text):
            link = urljoin(address, html.unescape(link))
            if link.startswith(home) and link not in seen:
                seen.add(link)
                waiting.append(link)
    assert {"compare", "replay", "playtest", "export_game_file"} <= set(visits)


def test_there_is_a_release_to_open():
    assert FOLDERS


def test_its_database_has_a_row_of_every_model_and_opens(release, facts, folder):
    with ZipFile(release / "data-folder.zip") as archive:
        archive.extractall(folder)
    with Site(folder).entered():
        ours = [m for m in stored_models().values() if m._meta.app_label in own_apps()]
        assert ours
        assert [model for model in ours if not model._base_manager.exists()] == []
        prepare_database()
        expect_the_site(facts)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_its_backup_restores_and_the_site_carries_on(release, facts, folder, settings, kind):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with new_database(kind) as url:
        site = Site(folder, url)
        site.run("restore", release / "backup.zip")
        with site.entered():
            owner = expect_the_site(facts)
            assert owner.check_password(facts["password"])
            work()
            assert Simulation.objects.get().summary.games == Simulation.objects.get().games
            expect_every_page_to_open(client_of(owner), f"/games/{facts['game']}/")


def test_its_game_imports(release, facts, owner, as_owner):
    game = import_game((release / "game.zip").read_bytes(), "game.zip", owner)
    expect_the_game(game, as_owner, facts)


@pytest.mark.slow
def test_every_page_of_its_imported_game_opens(release, owner, as_owner):
    game = import_game((release / "game.zip").read_bytes(), "game.zip", owner)
    expect_every_page_to_open(as_owner, game.get_absolute_url())


def test_its_table_log_replays_with_and_without_its_referee(release, facts):
    log = json.loads((release / "table-log.json").read_text("utf-8"))
    for plugin in (engine.installed().plugins[facts["log"]["plugin"]], None):
        game = engine.Game(log["header"], log["entries"], plugin)
        assert game.result.winners == facts["log"]["winners"]
        assert len(game.log(engine.TABLE)) > 10


def test_no_address_option_or_referee_name_has_gone(release):
    lines = (release / "surface.txt").read_text("utf-8").splitlines()
    assert lines
    assert set(lines) - whole_surface() == set()


def test_the_next_release_promises_what_the_manual_shows_and_no_more():
    whole = whole_surface()
    lines = set(promised(whole))
    assert lines >= {f"address {address}" for address in KEPT_ADDRESSES.split()}
    assert lines >= {"command serve --lan", "games.engine.Table.draw(1: source)"}
    assert lines >= {"games.engine.Piece.values", "games.engine.drawing.pawn"}
    assert whole - lines >= {"address /bin/", "command migrate --fake", "games.engine.Tally"}
