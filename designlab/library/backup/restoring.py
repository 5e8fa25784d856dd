"""The tables are made as the backup's release had them, filled, and then migrated to this one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import msgspec
from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, connection

from designlab.designs.attachments import file_path
from designlab.errors import Refusal
from designlab.library.backup import schema
from designlab.library.backup.erasures import erasures_for
from designlab.library.backup.manifest import (
    DAMAGE,
    FORMAT,
    MANIFEST,
    Manifest,
    file_member,
    kept_models,
    rows_member,
)
from designlab.library.backup.rows import replace_rows
from designlab.library.erasure.repeating import repeat_erasures
from designlab.library.format.files import GAME_FILE
from designlab.planner import recount_on_commit


class _Format(msgspec.Struct):
    """All that a backup of a later format is sure to share with ours."""

    format: int


def restore_backup(path: Path) -> tuple[Manifest, int]:
    """Also gives the number of testers who were erased since, and are now erased again."""
    with _opened(path) as archive:
        manifest = _checked(archive, path)
        _refuse_to_overwrite()
        try:
            with _files_in_place(archive, manifest), schema.all_or_nothing():
                _restore_rows(archive, manifest)
                schema.migrate_to_this_release()
                erased = repeat_erasures(erasures_for(archive, path))
        except (Refusal, DatabaseError, OSError) as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise Refusal(f"{path} was not restored, and nothing has changed. {cause}.") from error
    # They lead to rows of whatever site was here before.
    caches["receipts"].clear()
    recount_on_commit()
    return manifest, erased


def _opened(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except DAMAGE as error:
        raise Refusal(f"{path} is not a zip file, or its end is missing.") from error


def _checked(archive: ZipFile, path: Path) -> Manifest:
    names = set(archive.namelist())
    if GAME_FILE in names:
        raise Refusal(f"{path} is one game's export, not a backup. Use `designlab import_game`.")
    if MANIFEST not in names:
        raise Refusal(f"{path} has no {MANIFEST}, so it is not a Designlab backup.")
    later = Refusal(f"{path} was made by a later release of Designlab. Update, then restore it.")
    try:
        if damaged := archive.testzip():
            raise ValueError(f"{damaged} fails its checksum")
        if msgspec.json.decode(archive.read(MANIFEST), type=_Format).format > FORMAT:
            raise later
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
        listed = {*map(rows_member, manifest.rows), *map(file_member, manifest.files)}
        if missing := listed - names:
            raise ValueError(f"{min(missing)} is missing")
        if not manifest.migrations:
            raise ValueError("it names no migration")
    except (*DAMAGE, msgspec.DecodeError) as error:
        raise Refusal(f"{path} is damaged: {error}.") from error
    if schema.unknown_steps(manifest.migrations):
        raise later
    return manifest


def _refuse_to_overwrite() -> None:
    """Tables without a row, as a command leaves them in a new folder, do not count."""
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("designlab.")}
    models = [m for m in schema.stored_models().values() if m._meta.app_label in ours]
    if schema.unknown_steps(schema.applied_steps()) or any(
        model._base_manager.exists() for model in models
    ):
        where, advice = str(settings.DATA_FOLDER), "Set DESIGNLAB_DATA to a new folder"
        if connection.vendor == "postgresql":
            where = f"The database {connection.settings_dict['NAME']}"
            advice = "Set DATABASE_URL to a new database"
        raise Refusal(f"{where} already holds a site, which restore will not overwrite. {advice}.")


def _restore_rows(archive: ZipFile, manifest: Manifest) -> None:
    models = schema.migrate_afresh(manifest.migrations)
    if odd := (set(kept_models(models)) - set(manifest.rows)) | (set(manifest.rows) - set(models)):
        raise Refusal(f"Its migrations and its tables disagree about {min(odd)}.")
    for label, expected in manifest.rows.items():
        with archive.open(rows_member(label)) as member:
            if (found := replace_rows(models[label], member)) != expected:
                raise Refusal(f"It has {found:,} rows of {label}, but should have {expected:,}.")
    connection.check_constraints()


@contextmanager
def _files_in_place(archive: ZipFile, manifest: Manifest) -> Iterator[None]:
    """Before the rows, so that a restore that is killed leaves no row without its file."""
    added = []
    try:
        for key in manifest.files:
            path = file_path(key)
            partial = path.with_name(f"{key}.partial")
            added += [partial] if path.exists() else [partial, path]
            path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(file_member(key)) as member, partial.open("wb") as file:
                shutil.copyfileobj(member, file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        yield
    except BaseException:
        for path in added:
            path.unlink(missing_ok=True)
        raise
