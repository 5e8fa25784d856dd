import json
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.db import connection

from designlab.library.format import write_zip

SEATS = "tables/playtests.seat.jsonl"


def members(archive):
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def changed(name, change):
    def damage(archive):
        files = members(archive)
        return write_zip(files | {name: change(files[name])})

    return damage


def manifest_with(**values):
    return changed("backup.json", lambda old: json.dumps(json.loads(old) | values).encode())


def without(prefix):
    return lambda archive: write_zip(
        {name: data for name, data in members(archive).items() if not name.startswith(prefix)}
    )


def with_a_rotten_picture(archive):
    picture = next(data for name, data in members(archive).items() if name.startswith("media/"))
    return archive.read_bytes().replace(picture, picture[:-1] + b"?")


def expect_nothing_restored(site, data, cause):
    path = site.folder.with_suffix(".zip")
    path.write_bytes(data)
    with pytest.raises(CommandError, match=cause) as refusal:
        site.run("restore", path)
    assert "\n" not in str(refusal.value)
    with site.entered():
        assert connection.introspection.table_names() == []
    assert site.media() == {}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda archive: b"", "not a zip file"),
        (lambda archive: archive.read_bytes()[:-200], "its end is missing"),
        (lambda archive: write_zip({"game.toml": b""}), "import_game"),
        (without("backup.json"), "not a Designlab backup"),
        (without(SEATS), "playtests.seat.jsonl is missing"),
        (without("media/"), "media/.* is missing"),
        (with_a_rotten_picture, "fails its checksum"),
        (changed("backup.json", lambda old: old[:-5]), "is damaged"),
        (manifest_with(files=["../../outside.png"]), "is damaged"),
        (manifest_with(format=2), "later release"),
        (manifest_with(migrations=[["designs", "9999_later"]]), "later release"),
    ],
)
def test_the_archive_is_checked_before_anything_is_written(archive, new_site, damage, cause):
    expect_nothing_restored(new_site(), damage(archive), cause)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda old: old.partition(b"\n")[2], "rows of playtests.seat, but should have"),
        (lambda old: b"{\n" + old, "Row 1 of playtests.seat does not fit"),
        (lambda old: old.replace(b'"playtest_id": ', b'"playtest_id": 99'), "foreign key"),
    ],
)
def test_a_restore_that_fails_halfway_leaves_nothing(archive, new_site, kind, change, cause):
    expect_nothing_restored(new_site(kind), changed(SEATS, change)(archive), cause)


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_restore_overwrites_no_site(archive, full_site, kind):
    site = full_site(kind)
    before = site.rows()
    with pytest.raises(CommandError, match="already holds a site"):
        site.run("restore", archive)
    assert site.rows() == before
