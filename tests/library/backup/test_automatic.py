import datetime
import errno
import json
from zipfile import ZipFile

import pytest
from django.utils import timezone

from designlab import limits
from designlab.accounts.models import User
from designlab.errors import Refusal
from designlab.library.backup import automatic, folders, writing
from designlab.library.backup.automatic import back_up_changes
from designlab.library.backup.schema import stored_models
from designlab.server.backups import back_up_before_stopping, where_backups_go

MORNING = datetime.datetime(2031, 3, 4, 8, tzinfo=datetime.UTC)


@pytest.fixture(autouse=True)
def wait(owner, settings, tmp_path, monkeypatch):
    """A small site with a folder and a clock of its own. Calling this moves the clock on."""
    settings.DATA_FOLDER, settings.TIME_ZONE = tmp_path, "UTC"
    now = [MORNING]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    # Working these out from the migrations is most of a small backup's time.
    models = stored_models()
    monkeypatch.setattr("designlab.library.backup.schema.stored_models", lambda: models)
    return lambda **length: now.insert(0, now[0] + datetime.timedelta(**length))


@pytest.fixture
def disk(tmp_path, monkeypatch):
    monkeypatch.setenv("DESIGNLAB_BACKUPS", str(tmp_path / "disk"))
    return tmp_path / "disk"


def change(word):
    User.objects.update(first_name=word)


def word_in(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("tables/accounts.user.jsonl"))["first_name"]


def kept(folder):
    return {path.name: word_in(path) for path in folder.glob("*-2031-*")}


def test_a_change_is_backed_up_within_the_hour_and_no_change_never(wait, tmp_path):
    back_up_changes()
    change("evening")
    for _ in range(datetime.timedelta(minutes=59) // automatic.CHECK_EVERY):
        wait(seconds=automatic.CHECK_EVERY.total_seconds())
        back_up_changes()
    both = {"daily-2031-03-04.zip": "evening", "hourly-2031-03-04-080000.zip": ""}
    assert kept(tmp_path / "backups") == both
    wait(days=3)
    assert (back_up_changes(), kept(tmp_path / "backups")) == (None, both)


def test_stopping_backs_up_at_once_but_only_a_change(monkeypatch):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    path, said = back_up_changes(), []
    back_up_before_stopping(said.append)
    change("last")
    back_up_before_stopping(said.append)
    assert (said, word_in(path)) == ([f"Backed up to {path}."], "last")


def test_a_busy_day_pushes_out_one_old_day_and_nothing_of_the_hosts(wait, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    old = [f"daily-2020-01-{day:02}.zip" for day in range(1, limits.DAILY_BACKUPS + 1)]
    others = ["mine.zip", "upgrade-2019-01-01-120000.zip"]
    for name in [*old, *others, "daily-2020-02-01.zip.x.partial"]:
        (folder / name).write_text("kept")
    for hour in range(8, 16):
        change(str(hour))
        back_up_changes()
        wait(hours=1)
    hourly = {f"hourly-2031-03-04-{hour:02}0000.zip": str(hour) for hour in range(9, 15)}
    assert kept(folder) == {"daily-2031-03-04.zip": "15", **hourly}
    assert sorted({path.name for path in folder.iterdir()} - set(kept(folder))) == old[1:] + others


def test_a_site_that_has_lost_its_data_makes_no_backup():
    User.objects.all().delete()
    assert back_up_changes() is None


def test_a_damaged_backup_does_not_count_as_the_latest():
    back_up_changes().write_bytes(b"PK")
    assert word_in(back_up_changes()) == ""


def test_a_missing_disk_is_named_and_caught_up_with_when_it_is_back(disk, tmp_path):
    assert (back_up_changes().parent, disk.exists()) == (tmp_path / "backups", False)
    assert where_backups_go() == (
        f"The backup folder {disk} is missing. Plug in its disk, or create the folder. "
        f"Until then, backups go to {tmp_path / 'backups'}."
    )
    disk.mkdir()
    assert (back_up_changes().parent, where_backups_go()) == (disk, f"Backups go to {disk}.")


def test_a_full_disk_is_named_and_keeps_what_it_had(disk, tmp_path, monkeypatch):
    disk.mkdir()
    back_up_changes()
    change("later")
    full = [disk]

    def write(path):
        if path.parent in full:
            raise OSError(errno.ENOSPC, "No space left on device")
        writing.write_new_file(path)

    monkeypatch.setattr(automatic, "write_new_file", write)
    assert word_in(back_up_changes(at_once=True)) == "later"
    assert f"{disk} is full" in folders.trouble()
    assert kept(disk) == {"daily-2031-03-04.zip": ""}
    full.append(tmp_path / "backups")
    change("last")
    with pytest.raises(Refusal, match="No backup can be made"):
        back_up_changes(at_once=True)
