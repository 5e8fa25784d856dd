"""Bulk loads leave PostgreSQL's planner knowing how many rows they brought."""

import pytest
from django.db import connection

from designlab.designs.models import Game
from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.library.transfer import export_game, import_game
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.models import Answer, Playtest, Response, Seat

pytestmark = pytest.mark.slow


def miscounted():
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname, reltuples FROM pg_class")
        believed = dict(cursor.fetchall())
    models = (Playtest, Seat, Response, Answer)
    return [one for one in models if believed[one._meta.db_table] != one._base_manager.count()]


def test_a_restore_and_each_import_have_their_rows_counted(full_site):
    with full_site("postgresql").entered():
        assert miscounted() == []
        game = Game.objects.get(is_sample=False)
        import_game(export_game(game), "game.zip", None)
        assert miscounted() == []
        assert import_plays(game, read_plays(b"Date,Players\n2025-03-01,Ann/Bo").plays) == 1
        assert miscounted() == []
        assert import_feedback(game, read_feedback(b"1. Was it fun? Very.").reviews) == 1
        assert miscounted() == []
