"""Sheets that 0.1.0 stored. Its own code wrote the files in `first_sheets`, which never change.

The site there has one game, with versions and tables of many kinds of sheet. `tables.json`
says how each table stood, and `games` holds four designers' whole games.
"""

import json
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from designlab.accounts.models import User
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.referee.engine_input import plugin_of, referee_problems
from designlab.errors import Refusal
from designlab.library.transfer import export_game, import_game
from designlab.simulations.finding import fingerprint
from designlab.tables import play
from designlab.tables.clock import PLAYING, set_clock
from designlab.tables.log import reading
from designlab.tables.models import Table
from tests.factories import client_of
from tests.library.sites import Site, new_database
from tests.releases.test_releases import expect_every_page_to_open, folder  # noqa: F401
from tests.simulations.steps import work

FILES = Path(__file__).with_name("first_sheets")
TABLES = json.loads((FILES / "tables.json").read_text("utf-8"))


def play_one_move(table):
    with reading(table) as game:
        seat = game.awaited[0]
        offer = game.offers(seat)[0]
        action = game.referee.random_action(game.view(seat), offer, Random(1))
    play.move(table, play.Tap(seat), action)


def expect_the_versions(game):
    versions = {version.label: version for version in Version._base_manager.filter(game=game)}
    sheets = {label: version.content.sheet for label, version in versions.items()}
    assert sheets["plain"] == ""
    assert sheets["letters"] == sheets["more-columns"]
    assert 'record option "Bank" as "hold"' in sheets["pig"]
    unplayable = [v for v in versions.values() if v.content.sheet and referee_problems(v.content)]
    [half_finished] = unplayable
    assert 'say "A fine smell"' in half_finished.content.sheet
    return versions


def expect_the_finished_table(table):
    with reading(table) as game:
        result = game.result
    then = TABLES["finished"]["result"]
    assert (result.winners, result.scores) == (then["winners"], then["scores"])
    assert result.measures == then["measures"]
    with pytest.raises(Refusal, match="nothing to undo"):
        play.undo(table, play.Tap(0), is_host=True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_restores_with_every_sheet_converted(folder, kind):  # noqa: F811
    with new_database(kind) as url:
        site = Site(folder, url)
        site.run("restore", FILES / "backup.zip")
        with site.entered():
            game, owner = Game.objects.get(slug="old-sheets"), User.objects.get()
            assert all(isinstance(row.read().sheet, str) for row in VersionContent.objects.all())
            versions = expect_the_versions(game)
            assert "counter Tricks" in versions["binned"].content.sheet
            work()
            for label, games in (("pig", 25), ("dash", 75)):
                simulation, content = versions[label].simulations.get(), versions[label].content
                assert simulation.fingerprint == fingerprint(content, plugin_of(content))
                assert simulation.summary.games == games
            expect_the_finished_table(Table.objects.exclude(finished_at=None).get())
            for name in ("scorepad", "teams", "patched", "secret teams", "half answered"):
                table = Table.objects.get(code=TABLES[name]["code"])
                set_clock(table, PLAYING)
                play_one_move(table)
                play.undo(table, play.Tap(0), is_host=True)
                with pytest.raises(Refusal, match="nothing to undo"):
                    play.undo(table, play.Tap(0), is_host=True)
            expect_every_page_to_open(client_of(owner), game.get_absolute_url())
            again = import_game(export_game(game), "again.zip", owner)
            assert Table.objects.filter(playtest__game=again).count() == len(TABLES)


def test_an_exported_game_imports_with_its_sheets_and_its_finished_table(owner, as_owner):
    game = import_game((FILES / "game.zip").read_bytes(), "game.zip", owner)
    expect_the_versions(game)
    table = Table.objects.get()
    expect_the_finished_table(table)
    assert "Points" in as_owner.get(reverse("replay", args=[game.slug, table.playtest_id])).text


@pytest.mark.parametrize("name", ["Pig", "Dash", "Tricks", "Letters"])
def test_a_designers_game_imports_ready_to_play(owner, name):
    game = import_game((FILES / "games" / f"{name}.zip").read_bytes(), f"{name}.zip", owner)
    content = game.versions.get().content
    assert content.sheet.startswith("players ")
    assert referee_problems(content) == []
