import os
import subprocess
import sys
from datetime import date

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from designlab.designs.models import Game
from designlab.designs.versions.history import versions_of
from designlab.formats.plays import read_plays
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.models import Answer, Playtest
from designlab.playtests.testers import register
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS, OWN_QUESTION
from tests.formats.plays.logs import BG_STATS, SPREADSHEET


def test_a_dry_run_reports_every_play_and_stores_nothing(run):
    plays = run("import_plays", BG_STATS, "--dry-run")["plays"]
    assert [play["game"] for play in plays] == ["Lantern Moths", "Fog", "Lantern Moths"]
    assert (plays[0]["date"], plays[0]["minutes"]) == ("2025-03-01", 34)
    assert plays[0]["players"][1] == {"name": "Ann", "score": 29, "winner": True}
    assert run("import_plays", BG_STATS, "--dry-run", "--game", "Fog")["new"] == 1
    assert not Game.objects.exists()


def test_only_the_games_own_plays_are_stored_and_only_once(run, game, version):
    assert run("import_plays", BG_STATS, "--game", game.slug, "--label", "1.0")["new"] == 2
    playtest = game.playtests.get(date=date(2025, 3, 1))
    assert (playtest.version, playtest.source, playtest.minutes) == (version, "imported", 34)
    seats = [(str(seat), seat.score, seat.won) for seat in playtest.seats.all()]
    assert seats == [("Bo", 13.5, False), ("Ann", 29, True)]
    playtest.move_to_bin()
    again = BG_STATS.replace(b"7EA6623D", b"7ea6623d")
    assert run("import_plays", again, "--game", game.slug)["new"] == 0


def test_questions_fail_by_naming_their_option(run):
    with pytest.raises(CommandError, match="--only: “Lantern Moths” and “Fog”"):
        run("import_plays", BG_STATS, "--game", "Mist")
    unclear = b"Date,Players\n03/04/2025,Ann"
    with pytest.raises(CommandError, match="--dates day-first"):
        run("import_plays", unclear, "--game", "Mist")
    assert not Game.objects.exists()
    run("import_plays", unclear, "--game", "Mist", "--dates", "day-first")
    assert Playtest.objects.get().date == date(2025, 4, 3)


def test_a_growing_log_adds_its_new_rows_and_versions(run, game, version):
    run("import_plays", SPREADSHEET.replace(b"1.0", b"v1"), "--game", game.slug)
    assert [(v.label, v.parent) for v in versions_of(game)] == [("1.0", None), ("1.1", version)]
    twins = b"2025-03-15,1.1,Ann,,,,,\n" * 2
    grown = SPREADSHEET.replace(b"1.0", b"v1").replace(b"Slow", b"Dull") + twins
    assert run("import_plays", grown, "--game", game.slug)["new"] == 2


def test_a_refused_play_leaves_nothing_half_imported(run, game):
    with pytest.raises(CommandError, match="2025-03-15"):
        run("import_plays", SPREADSHEET + b"2025-03-15,1.1," + b"A" * 101, "--game", game.slug)
    assert not game.playtests.exists()
    assert not game.versions.exists()


def test_prose_never_gets_a_rating(run):
    (response,) = run("import_feedback", CLASSROOM.encode(), "--dry-run")["responses"]
    values = {key: answer["value"] for key, answer in response["answers"].items()}
    assert {key: value for key, value in values.items() if value is not None} == {
        "learn_time": 10,
        "play_again": "yes",
    }


def test_responses_are_stored_once_with_whole_headings(run, game, version):
    assert run("import_feedback", GOOGLE_FORMS, "--game", game.slug, "--label", "1.0")["new"] == 2
    reworded = GOOGLE_FORMS.replace(b"whole evening", b"night")
    assert run("import_feedback", reworded, "--game", game.slug)["new"] == 0
    ratings = Answer.objects.filter(question="fun", response__version=version).order_by("id")
    assert [(answer.number, answer.origin) for answer in ratings] == [(4, "parsed"), (None, "")]
    assert Answer.objects.filter(question=OWN_QUESTION, number=None).count() == 2


def test_a_forms_download_and_its_linked_sheet_hold_the_same_responses(game, run_json, tmp_path):
    path = tmp_path / "responses.csv"
    for row, new in [
        ("2025/03/21 1:09:45 PM PST,Art;Pace", 1),
        ('3/21/2025 13:09:45,"Art, Pace"', 0),
    ]:
        path.write_text(f"Timestamp,What stood out?\n{row}")
        assert run_json("import_feedback", path, "--game", game.title)["new"] == new


@pytest.mark.slow
def test_a_name_that_the_terminal_cannot_show_is_no_failure(tmp_path):
    (tmp_path / "log.csv").write_text("Date,Players\n2025-03-01,小明", encoding="utf-8")
    command = [sys.executable, "manage.py", "import_plays", tmp_path / "log.csv", "--dry-run"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "DESIGNLAB_DATA": str(tmp_path)}
    environment["DJANGO_SETTINGS_MODULE"] = "designlab.settings"
    environment.pop("DATABASE_URL", None)
    assert b"\\u5c0f" in subprocess.check_output(command, env=environment)


def test_an_import_reads_the_testers_once_and_finds_a_version_with_a_comma(game, version):
    rows = "".join(f"\n1,0\tAnn/B{'o' * n}" for n in range(1, 6))
    with CaptureQueriesContext(connection) as queries:
        import_plays(game, read_plays(f"Version\tPlayers{rows}".encode()).plays)
    assert sum('FROM "playtests_tester"' in query["sql"] for query in queries) == 2
    assert (version.playtests.count(), register.testers_of(game).count()) == (5, 6)
