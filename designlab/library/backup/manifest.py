"""What a backup holds, and where. Backups are out in the world, so no name here ever changes."""

import datetime
import zlib
from collections.abc import Iterable
from typing import Annotated
from zipfile import BadZipFile

import msgspec

from designlab.library.backup.schema import Models, Step
from designlab.library.format.files import BACKUP_FILE

FORMAT = 1
MANIFEST = BACKUP_FILE

# Why these apps and models are not backed up. Any other is, without being named here.
LEFT_OUT = {
    "sessions": "Sign-ins are signed with the secret key, which stays in its data folder.",
    "axes": "It only counts wrong passwords, for some minutes.",
    "printshop.printjob": "Print files are made again when they are asked for.",
}

# What reading a damaged zip can raise.
DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, OSError)

FileKey = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-z]+\.[0-9a-z]+\Z")]


class Manifest(msgspec.Struct):
    format: int
    release: str
    made_at: datetime.datetime
    migrations: list[Step]
    # How many rows each model has.
    rows: dict[str, int]
    files: list[FileKey]
    # Those that an attachment names, but that the data folder had already lost.
    missing_files: list[str]
    # The same for two backups between which nothing changed.
    digest: str = ""


def kept_steps(steps: Iterable[Step]) -> list[Step]:
    return [step for step in steps if step[0] not in LEFT_OUT]


def kept_models(models: Models) -> Models:
    return {
        label: model
        for label, model in sorted(models.items())
        if label not in LEFT_OUT and model._meta.app_label not in LEFT_OUT
    }


def rows_member(label: str) -> str:
    return f"tables/{label}.jsonl"


def erasure_member(erasure_id: str) -> str:
    """In a backup, or beside it."""
    return f"erasure-{erasure_id}.json"


def file_member(key: str) -> str:
    return f"media/{key}"
