import errno
import sqlite3
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from designlab import outages
from designlab.designs import attachments
from tests.web.page_forms import open_form


def sqlite_error(name):
    error, error.__cause__ = OperationalError(), sqlite3.OperationalError()
    error.__cause__.sqlite_errorname = name
    return error


def failing_writes(error):
    def fail(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise error
        return execute(sql, *rest)

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (sqlite_error("SQLITE_FULL"), "is full"),
        (OSError(errno.ENOSPC, "No space left on device"), "is full"),
        (sqlite_error("SQLITE_BUSY"), "is busy"),
        (sqlite_error("SQLITE_IOERR_WRITE"), "cannot be written to"),
        (OperationalError("connection refused"), "does not answer"),
    ],
)
def test_an_outage_is_named_and_the_same_form_works_afterwards(as_owner, owner, error, cause):
    as_owner.raise_request_exception = False
    form = open_form(as_owner, reverse("new_game"))
    with failing_writes(error):
        answer = form.send(title="Moths at dusk")
    assert answer.status_code == 503
    assert "Moths at dusk" in answer.text
    assert "Sign in" not in answer.text
    assert cause in answer.text
    assert "fault in Designlab" not in answer.text
    assert form.send(title="Moths at dusk").status_code == 302
    assert owner.memberships.count() == 1


def test_a_fault_of_our_own_is_not_blamed_on_the_disk(as_owner):
    as_owner.raise_request_exception = False
    with failing_writes(sqlite_error("SQLITE_ERROR")):
        answer = as_owner.post(reverse("new_game"), {"title": "Moths"})
    assert (answer.status_code, "fault in Designlab" in answer.text) == (500, True)


def test_the_site_is_healthy_only_while_it_can_save(db, client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(outages.shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert client.get("/healthz").text == outages.DISK_FULL
    monkeypatch.undo()
    with failing_writes(sqlite_error("SQLITE_BUSY")):
        answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, outages.LOCKED)


def test_a_file_that_did_not_fit_leaves_no_part_behind(settings, tmp_path, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(attachments.os, "fsync", no_room)
    with pytest.raises(OSError, match="No space"):
        attachments.store_file(b"words", "txt")
    assert not list(tmp_path.glob("*/*"))
