"""The backups that nobody has to ask for, of which the newest few are kept."""

from pathlib import Path

from django.conf import settings
from django.utils import timezone

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.library.backup.writing import PARTIAL, write_backup
from designlab.locks import one_at_a_time


def back_up_once_a_day() -> None:
    name = f"daily-{timezone.localdate()}.zip"
    # A site that has lost its database must not push out its good backups with empty ones.
    if not (_folder() / name).exists() and _has_anything_to_lose():
        _back_up(name, limits.DAILY_BACKUPS)


def back_up_before_upgrading() -> Path:
    return _back_up(f"upgrade-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip", limits.UPGRADE_BACKUPS)


def _has_anything_to_lose() -> bool:
    return User.objects.exists() or Game.with_binned.filter(is_sample=False).exists()


def _back_up(name: str, kept: int) -> Path:
    path, kind = _folder() / name, name.partition("-")[0]
    with one_at_a_time("backup"):
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            for interrupted in path.parent.glob(f"{kind}-*{PARTIAL}"):
                interrupted.unlink()
            if not path.exists():
                write_backup(path)
            # The new one stays even if the clock has been set back.
            others = sorted(set(path.parent.glob(f"{kind}-????-??-??*.zip")) - {path}, reverse=True)
            for old in others[kept - 1 :]:
                old.unlink()
        except OSError as error:
            raise Refusal(f"{path.parent} cannot be used: {error.strerror}.") from error
    return path


def _folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"
