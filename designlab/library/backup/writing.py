import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from designlab.designs.attachments import file_path
from designlab.errors import Refusal
from designlab.library.backup import schema
from designlab.library.backup.folders import note_made_by_hand
from designlab.library.backup.manifest import (
    FORMAT,
    MANIFEST,
    Manifest,
    file_member,
    kept_models,
    kept_steps,
    rows_member,
)
from designlab.library.backup.rows import lines_of
from designlab.library.snapshot import snapshot

PARTIAL = ".partial"
TRIES = 5
# The worker's tasks come and go with nobody changing anything.
QUEUE = "django_tasks_database."


def write_backup(path: Path) -> Manifest:
    """One that the host has asked for by name."""
    try:
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            raise Refusal(f"{path} exists already, and a backup replaces nothing. Pick a new name.")
        manifest = write_new_file(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
    note_made_by_hand(path)
    return manifest


def write_new_file(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, name = tempfile.mkstemp(PARTIAL, f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            manifest = _write_consistently(file)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    return manifest


def backup_to_download() -> IO[bytes]:
    """A file with no name, which is gone once it is closed."""
    try:
        with ExitStack() as stack:
            file = stack.enter_context(tempfile.TemporaryFile(dir=settings.DATA_FOLDER))
            _write_consistently(file)
            file.seek(0)
            stack.pop_all()
    except OSError as error:
        raise Refusal(f"The backup cannot be put together: {error.strerror}.") from error
    return file


def digest_of_site() -> str:
    """What a backup made now would have as its digest."""
    digest = hashlib.sha256()
    with _refusing_database_errors(), snapshot():
        for label, model in kept_models(schema.stored_models()).items():
            for line in lines_of(model):
                _count_in(digest, label, line)
    return digest.hexdigest()


@contextmanager
def _refusing_database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        raise Refusal(f"The database cannot be backed up: {cause}") from error


def _count_in(digest: Any, label: str, line: bytes) -> None:
    if not label.startswith(QUEUE):
        digest.update(label.encode() + line)


@_refusing_database_errors()
def _write_consistently(file: IO[bytes]) -> Manifest:
    """A picture may be deleted after the moment of the rows. It is then gone from the next try."""
    lost_before: set[str] = set()
    for _ in range(TRIES):
        file.seek(0)
        file.truncate()
        with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            manifest = _write(archive)
        if lost_before >= set(manifest.missing_files):
            break
        lost_before = set(manifest.missing_files)
    return manifest


def _write(archive: ZipFile) -> Manifest:
    manifest = Manifest(FORMAT, version("designlab"), timezone.now(), [], {}, [], [])
    digest = hashlib.sha256()
    with snapshot():
        manifest.migrations = kept_steps(schema.applied_steps())
        models = kept_models(schema.stored_models())
        for label, model in models.items():
            with archive.open(rows_member(label), "w", force_zip64=True) as member:
                manifest.rows[label] = 0
                for line in lines_of(model):
                    member.write(line)
                    _count_in(digest, label, line)
                    manifest.rows[label] += 1
        manifest.digest = digest.hexdigest()
        attachments = models.get("designs.attachment")
        keys = set(attachments._base_manager.values_list("key", flat=True) if attachments else ())
    for key in sorted(keys):
        try:
            archive.write(file_path(key), file_member(key), ZIP_STORED)
            manifest.files.append(key)
        except FileNotFoundError:
            manifest.missing_files.append(key)
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest
