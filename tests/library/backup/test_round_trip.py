import stat

import pytest
from django.core.management import CommandError
from django.db import connection

from designlab.accounts.models import User
from designlab.designs.attachments import file_path
from designlab.designs.games import create_game
from designlab.designs.models import Attachment, Game
from designlab.library.backup import writing
from designlab.library.backup.manifest import LEFT_OUT
from designlab.server.prepare import prepare_database

POSTGRESQL = pytest.param("postgresql", marks=pytest.mark.slow)


def kept(rows):
    return {label: [] if label in LEFT_OUT else found for label, found in rows.items()}


def test_the_site_that_is_backed_up_has_a_row_of_every_model(original):
    """When this fails, add a row to tests/library/full_site.py."""
    rows = original.rows()
    assert "django_tasks_database.dbtaskresult" in rows
    assert [label for label, found in rows.items() if not found] == []


@pytest.mark.parametrize("kind", ["sqlite", POSTGRESQL])
def test_every_row_and_picture_comes_back(original, archive, new_site, kind):
    site = new_site(kind)
    report = site.run("restore", archive)
    assert site.rows() == kept(original.rows())
    assert site.media() == original.media() != {}
    assert (report["accounts"], report["games"], report["notices"]) == (3, 2, [])
    with site.entered():
        assert connection.vendor == kind
        assert create_game(User.objects.first(), "Next").pk == 3


@pytest.mark.slow
def test_a_site_comes_back_from_postgresql_too(original, full_site, new_site, tmp_path):
    full_site("postgresql").run("backup", tmp_path / "back.zip")
    site = new_site()
    site.run("restore", tmp_path / "back.zip")
    assert site.rows() == kept(original.rows())


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_that_a_command_only_prepared_counts_as_empty(original, archive, new_site, kind):
    site = new_site(kind)
    with site.entered():
        prepare_database()
    site.run("restore", archive)
    assert site.rows() == kept(original.rows())


@pytest.mark.parametrize("kind", ["sqlite", POSTGRESQL])
def test_a_backup_is_of_one_moment_and_holds_no_writer_up(full_site, tmp_path, monkeypatch, kind):
    site, lines_of = full_site(kind), writing.lines_of
    answers = len(site.rows()["playtests.answer"])
    other = site.connect()

    def while_someone_writes(model):
        if model._meta.label_lower == "designs.game":
            with other.cursor() as cursor:
                cursor.execute("DELETE FROM playtests_answer WHERE question = 'own_pace'")
        return lines_of(model)

    monkeypatch.setattr(writing, "lines_of", while_someone_writes)
    report = site.run("backup", tmp_path / "busy.zip")
    other.close()
    assert report["rows"]["playtests.answer"] == answers
    assert len(site.rows()["playtests.answer"]) == answers - 1


def test_a_picture_deleted_during_a_backup_leaves_no_row_behind(full_site, tmp_path, monkeypatch):
    def deleting_first(key):
        Attachment.objects.filter(key=key).delete()
        file_path(key).unlink()
        return file_path(key)

    monkeypatch.setattr(writing, "file_path", deleting_first)
    report = full_site().run("backup", tmp_path / "busy.zip")
    assert (report["rows"]["designs.attachment"], report["files"], report["notices"]) == (0, 0, [])


def test_a_picture_that_was_lost_before_is_reported_and_stops_nothing(full_site, tmp_path):
    site = full_site()
    with site.entered():
        key = Game.objects.get(is_sample=False).attachments.get().key
        file_path(key).unlink()
    [notice] = site.run("backup", tmp_path / "site.zip")["notices"]
    assert key in notice


def test_a_backup_is_private_and_replaces_no_file(original, archive, tmp_path):
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    before = archive.read_bytes()
    with pytest.raises(CommandError, match="exists already"):
        original.run("backup", archive)
    assert archive.read_bytes() == before
    with pytest.raises(CommandError, match="cannot be written: No such file"):
        original.run("backup", tmp_path / "nowhere" / "site.zip")


def test_a_full_disk_leaves_no_half_of_a_backup(original, tmp_path, monkeypatch):
    def fill_up(model):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing, "lines_of", fill_up)
    with pytest.raises(CommandError, match="No space left"):
        original.run("backup", tmp_path / "site.zip")
    assert list(tmp_path.iterdir()) == []
