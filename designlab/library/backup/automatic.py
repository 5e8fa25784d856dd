"""The backups that nobody has to ask for, of which the newest few are kept.

A day's newest is its `daily-` file. The one that it replaces becomes an `hourly-` file, and each
kind is counted by itself, so a busy evening pushes out no earlier day.
"""

import datetime
import logging
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile

import msgspec
from django.utils import timezone

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.library.backup import folders
from designlab.library.backup.erasures import spread_erasures
from designlab.library.backup.manifest import DAMAGE, MANIFEST, Manifest
from designlab.library.backup.writing import PARTIAL, digest_of_site, write_new_file
from designlab.locks import one_at_a_time

# Together, these two must stay under an hour.
CHECK_EVERY = datetime.timedelta(minutes=10)
APART = datetime.timedelta(minutes=40)

logger = logging.getLogger(__name__)


def back_up_changes(*, at_once: bool = False) -> Path | None:
    """None if nothing has changed or, unless `at_once`, if the last backup is still recent."""
    spread_erasures()
    # A site that has lost its database must not push out its good backups with empty ones.
    if not (User.objects.exists() or Game.with_binned.filter(is_sample=False).exists()):
        return None
    return _in_a_usable_folder(lambda folder: _back_up_changes(folder, at_once))


def back_up_before_upgrading() -> Path:
    def back_up(folder: Path) -> Path:
        path = folder / f"upgrade-{_stamp(timezone.now())}.zip"
        if not path.exists():
            write_new_file(path)
        _keep_newest(folder, "upgrade", limits.UPGRADE_BACKUPS, path)
        return path

    path = _in_a_usable_folder(back_up)
    assert path
    return path


def newest_backup(folder: Path) -> Manifest | None:
    """One from a later day than today, after the clock was set back, does not count."""
    today = _todays(folder)
    path = next((path for path in folders.backups_in(folder, "daily") if path <= today), today)
    try:
        with ZipFile(path) as archive:
            return msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    except DAMAGE:
        return None


def _in_a_usable_folder(back_up: Callable[[Path], Path | None]) -> Path | None:
    """A backup beside the site is better than none."""
    troubles: list[str] = []
    with one_at_a_time("backup"):
        for folder in folders.folders():
            try:
                folders.make_ready(folder)
                for kind in folders.AUTOMATIC:
                    for interrupted in folder.glob(f"{kind}-*{PARTIAL}"):
                        interrupted.unlink()
                path = back_up(folder)
            except OSError as error:
                troubles.append(folders.cannot_use(folder, error))
                continue
            if troubles:
                troubles.append(folders.meanwhile())
                if path:
                    logger.warning(" ".join(troubles))
            folders.note_trouble(" ".join(troubles))
            return path
    failure = " ".join(["No backup can be made.", *troubles])
    folders.note_trouble(failure)
    raise Refusal(failure)


def _back_up_changes(folder: Path, at_once: bool) -> Path | None:
    now, daily = timezone.now(), _todays(folder)
    if newest := newest_backup(folder):
        is_recent = now - APART < newest.made_at <= now
        if (is_recent and not at_once) or newest.digest == digest_of_site():
            return None
    written = daily.with_name(daily.name + PARTIAL)
    write_new_file(written)
    if daily.exists():
        daily.replace(folder / f"hourly-{_stamp(newest.made_at if newest else now)}.zip")
    written.replace(daily)
    _keep_newest(folder, "daily", limits.DAILY_BACKUPS, daily)
    for old in folders.backups_in(folder, "hourly")[limits.HOURLY_BACKUPS :]:
        old.unlink()
    return daily


def _keep_newest(folder: Path, kind: str, kept: int, new: Path) -> None:
    """The new one stays even if the clock has been set back."""
    for old in [path for path in folders.backups_in(folder, kind) if path != new][kept - 1 :]:
        old.unlink()


def _todays(folder: Path) -> Path:
    return folder / f"daily-{timezone.localdate()}.zip"


def _stamp(moment: datetime.datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d-%H%M%S}"
