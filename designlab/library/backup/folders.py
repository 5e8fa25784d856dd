"""Where backups are kept, and what is wrong with that place."""

import errno
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from designlab import environment

AUTOMATIC = ("daily", "hourly", "upgrade")


def own_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def folders() -> list[Path]:
    """The one that the host chose, if any, and then the data folder's own."""
    return list(dict.fromkeys(filter(None, [environment.backup_folder(), own_folder()])))


def backups_in(folder: Path, kind: str) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"{kind}-????-??-??*.zip"), reverse=True)


def make_ready(folder: Path) -> None:
    """A chosen folder is never created: with its disk unplugged, it would land on this one."""
    if folder == own_folder():
        folder.mkdir(mode=0o700, exist_ok=True)
    elif not folder.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder")


def cannot_use(folder: Path, error: OSError) -> str:
    if error.errno == errno.ENOENT:
        return f"The backup folder {folder} is missing. Plug in its disk, or create the folder."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk of the backup folder {folder} is full. Make room on it."
    return f"The backup folder {folder} cannot be used ({error.strerror})."


def trouble() -> str:
    """Why backups are not going where they should. Empty when all is well."""
    try:
        make_ready(folders()[0])
    except OSError as error:
        return f"{cannot_use(folders()[0], error)} {meanwhile()}".strip()
    with suppress(OSError):
        return _trouble_file().read_text(encoding="utf-8")
    return ""


def meanwhile() -> str:
    return f"Until then, backups go to {own_folder()}." if len(folders()) > 1 else ""


def note_trouble(sentence: str) -> None:
    """The worker makes the backups, and the site's pages say how that went."""
    with suppress(OSError):
        if sentence:
            _trouble_file().write_text(sentence, encoding="utf-8")
        else:
            _trouble_file().unlink(missing_ok=True)


def note_made_by_hand(path: Path) -> None:
    with suppress(OSError), _by_hand_file().open("a", encoding="utf-8") as file:
        file.write(f"{path.resolve()}\n")


def made_by_hand() -> list[Path]:
    """Where `backup` has written. The files may have gone since."""
    with suppress(OSError):
        return list(map(Path, _by_hand_file().read_text(encoding="utf-8").splitlines()))
    return []


def _trouble_file() -> Path:
    return Path(settings.DATA_FOLDER) / "backup-trouble.txt"


def _by_hand_file() -> Path:
    return Path(settings.DATA_FOLDER) / "backups-by-hand.txt"
