"""Rows that name a folder or a module of the release that wrote them."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django_tasks_db.models import DBTaskResult

from designlab.library.models import LoadedSample
from designlab.library.samples import notebook_folders
from designlab.printing.jobs import make_print_file
from designlab.server.prepare import prepare_database
from tests.library.sites import Site


@pytest.mark.slow
def test_samples_and_queued_prints_of_the_first_release_are_still_found(
    tmp_path, django_db_blocker
):
    with ZipFile(Path(__file__).parent / "0.1.0" / "data-folder.zip") as archive:
        archive.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "designlab.sqlite3")) as database, database:
        database.execute(
            f"UPDATE {DBTaskResult._meta.db_table} SET task_path = ?",
            ["designlab.printshop.jobs.make_print_file"],
        )
    with django_db_blocker.unblock(), Site(tmp_path).entered():
        prepare_database()
        folders = set(LoadedSample.objects.values_list("folder", flat=True))
        assert folders
        assert folders <= set(notebook_folders())
        assert DBTaskResult.objects.first().task.func is make_print_file.func
