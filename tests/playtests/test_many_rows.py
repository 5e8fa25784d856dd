"""No query names every row: SQLite usually takes 32,766 values, though some builds take more."""

import sqlite3

import pytest
from django.db import connection

from designlab.playtests import exporting, models
from designlab.playtests.feedback.tags import rename_tag
from designlab.playtests.testers.roster import turnouts_of

ROWS, LIMIT = 120, 100


@pytest.fixture
def crowded(game, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("The limit is SQLite's.")
    monkeypatch.setattr(exporting, "ROWS_AT_ONCE", 40, raising=False)
    people = models.Tester.objects.bulk_create(models.Tester(name=f"T{n}") for n in range(ROWS))
    models.Playtest.objects.bulk_create(models.Playtest(game=game) for _ in people)
    sent = models.Response.objects.bulk_create(models.Response(game=game, tester=p) for p in people)
    answers = models.Answer.objects.bulk_create(
        models.Answer(response=response, question=question, text="Slow")
        for response in sent
        for question in ("favorite", "frustration", "fun")
    )
    game.tags.create(name="slow").answers.set(answers)
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, LIMIT)
    yield game
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_exports_testers_and_tags_take_more_rows_than_a_query_has_values(crowded):
    crowded.tags.create(name="long")
    rename_tag(crowded.tags.get(name="slow"), "long")
    assert [row[-1] for row in exporting.response_rows(crowded)[1:]] == ["long"] * ROWS
    assert len(exporting.playtest_records(crowded)) == len(turnouts_of(crowded)) == ROWS
