"""The files of a game, from a folder or a zip."""

import io
import zipfile
import zlib
from pathlib import Path

from designlab import limits
from designlab.errors import Refusal

# Bytes by path, with forward slashes.
Files = dict[str, bytes]

GAME_FILE = "game.toml"
# What marks the other kind of zip that Designlab writes.
BACKUP_FILE = "backup.json"


def read_folder(folder: Path) -> Files:
    if not (folder / GAME_FILE).is_file():
        raise Refusal(f"{folder} has no {GAME_FILE}, so it does not hold a game.")
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    _check_size(folder.name, sum(path.stat().st_size for path in paths))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def read_zip(data: bytes, name: str) -> Files:
    """The game may be at the top, or inside the folder that was zipped."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(name, sum(member.file_size for member in archive.infolist()))
            games = [path for path in archive.namelist() if path.split("/")[-1] == GAME_FILE]
            if not games and BACKUP_FILE in archive.namelist():
                raise Refusal(f"{name} is a whole site's backup. Use “designlab restore”.")
            if not games:
                raise Refusal(f"{name} has no {GAME_FILE}, so it does not hold a game.")
            top = min(games, key=len).removesuffix(GAME_FILE)
            return {
                member.filename.removeprefix(top): _unpack(archive, member)
                for member in archive.infolist()
                if member.filename.startswith(top) and not member.is_dir()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Refusal(f"{name} is not a zip file that can be read.") from error


def write_zip(files: Files) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return output.getvalue()


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods stop at the size that the member claims to have.
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Refusal(f"{member.filename} is compressed in an unusual way. Make an ordinary zip.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_size(name: str, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        megabytes = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise Refusal(f"{name} holds more than the limit of {megabytes} MB.")
