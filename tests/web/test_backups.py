import io
from zipfile import ZipFile

import pytest

from designlab.accounts.models import User
from tests.factories import client_of, make_user


@pytest.fixture
def as_host(db):
    return client_of(User.objects.create_user("host", is_staff=True))


def test_the_host_downloads_the_whole_site_and_nobody_else_does(as_host, as_owner, game, client):
    with ZipFile(io.BytesIO(as_host.get("/backups/site.zip").getvalue())) as archive:
        assert b"Lantern Moths" in archive.read("tables/designs.game.jsonl")
    for address in ("/backups/", "/backups/site.zip"):
        assert [visitor.get(address).status_code for visitor in (as_owner, client)] == [403, 302]


def test_the_host_alone_is_told_of_a_missing_backup_folder(as_host, monkeypatch, tmp_path):
    monkeypatch.setenv("DESIGNLAB_BACKUPS", str(tmp_path / "disk"))
    missing = f"{tmp_path / 'disk'} is missing"
    assert missing in as_host.get("/backups/").text
    assert missing in as_host.get("/").text
    assert missing not in client_of(make_user("guest")).get("/").text
