from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from designlab.library.format import read_game
from designlab.library.format.writing import write_game
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Playtest


def known(game):
    return list(game.playtests.order_by("pk").values_list("seat_order_known", flat=True))


@pytest.fixture
def plays(game):
    for source in ("table", "typed", "imported"):
        create_playtest(game, None, ["Ann", "Tester B"], source=source)
    create_playtest(game, None, ["Tester A", "Tester B"])
    create_playtest(game, None, ["Tester A", ""])


def test_only_a_table_knows_its_seat_order_unasked(game, plays):
    assert known(game) == [True, False, False, False, False]


def test_a_games_files_carry_it(game, plays, owner):
    game.playtests.filter(source="imported").update(seat_order_known=True)
    assert known(read_game(write_game(game), owner)) == [True, False, True, False, False]


@pytest.mark.parametrize("is_example", [False, True])
def test_older_rows_and_files_know_it_for_tables_and_made_up_plays(game, plays, owner, is_example):
    game.is_example = is_example
    game.save()
    files = write_game(game)
    lines = files["playtests.toml"].splitlines(keepends=True)
    files["playtests.toml"] = b"".join(line for line in lines if b"seat_order" not in line)
    Playtest.objects.update(seat_order_known=False)

    migration = import_module("designlab.playtests.migrations.0003_mark_known_seat_orders")
    migration.mark_known_seat_orders(apps, SimpleNamespace(connection=connection))

    assert known(game) == known(read_game(files, owner)) == [True, False, False, is_example, False]
