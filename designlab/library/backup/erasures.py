"""Telling older backups of each erasure, so that a restore repeats it.

Its record goes into every backup that the site can reach, for one that is then carried off alone,
and beside the automatic ones, for one that was elsewhere at the time.
"""

import json
import logging
import os
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from designlab import environment
from designlab.library.backup import folders
from designlab.library.backup.manifest import DAMAGE, MANIFEST, erasure_member, rows_member
from designlab.library.backup.writing import PARTIAL
from designlab.library.models import Erasure
from designlab.locks import one_at_a_time

logger = logging.getLogger(__name__)


def spread_erasures() -> None:
    """What cannot be reached now is tried again before each automatic backup."""
    records = {erasure_member(str(one.pk)): one.document for one in Erasure.objects.all()}
    if not records:
        return
    with one_at_a_time("backup"):
        backups = folders.made_by_hand()
        for folder in folders.folders():
            with suppress(OSError):
                folders.make_ready(folder)
                backups += [
                    p for kind in folders.AUTOMATIC for p in folders.backups_in(folder, kind)
                ]
                _write_beside(folder, records)
        for path in backups:
            try:
                _add_to(path, records)
            except FileNotFoundError:
                continue
            except DAMAGE as error:
                logger.warning("An erasure cannot be noted in %s: %s", path, error)


def erasures_for(archive: ZipFile, path: Path) -> dict[str, bytes]:
    """Every record in or near this backup, by where it is. Some may be of other sites."""
    pattern = erasure_member("*")
    members = (name for name in archive.namelist() if PurePosixPath(name).match(pattern))
    found = {f"{name} in {path}": archive.read(name) for name in members}
    usual = environment.usual_data_folder() / folders.own_folder().name
    for folder in (path.parent, *folders.folders(), usual):
        found |= {str(file): file.read_bytes() for file in folder.glob(pattern)}
    return found


def _write_beside(folder: Path, records: dict[str, str]) -> None:
    for name, document in records.items():
        if not (folder / name).exists():
            partial = folder / (name + PARTIAL)
            with partial.open("w", encoding="utf-8") as file:
                file.write(document)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(folder / name)


def _add_to(path: Path, records: dict[str, str]) -> None:
    if not (lacking := _lacking(path, set(records))):
        return
    before = path.stat()
    try:
        with path.open("r+b") as file:
            with ZipFile(file, "a") as archive:
                # After the old index and not over it, so that no byte of the backup is rewritten.
                archive.start_dir = before.st_size
                for name in sorted(lacking):
                    archive.writestr(name, records[name])
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        os.truncate(path, before.st_size)
        raise
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _lacking(path: Path, records: set[str]) -> set[str]:
    with ZipFile(path) as archive:
        names, table = set(archive.namelist()), rows_member(Erasure._meta.label_lower)
        rows = archive.read(table).splitlines() if table in names else []
    already_erased = {erasure_member(json.loads(row)["id"]) for row in rows}
    return records - names - already_erased if MANIFEST in names else set()
