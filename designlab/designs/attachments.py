"""Stored files are named by their bytes and never change, so games and copies share them."""

import hashlib
import tempfile
from pathlib import Path

from django.conf import settings

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Game
from designlab.formats.pictures import clean_picture


def add_picture(game: Game | None, data: bytes, name: str, uploader: User | None) -> Attachment:
    picture = clean_picture(data, name)
    return Attachment.objects.create(
        game=game,
        uploader=uploader,
        key=store_file(picture.data, picture.extension),
        name=name[-200:],
        width=picture.width,
        height=picture.height,
    )


def store_file(data: bytes, extension: str) -> str:
    key = f"{hashlib.sha256(data).hexdigest()[:32]}.{extension}"
    path = file_path(key)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
            partial.write(data)
        Path(partial.name).replace(path)
    return key


def file_path(key: str) -> Path:
    return Path(settings.MEDIA_ROOT) / key[:2] / key


def remove_unused_files(keys: set[str]) -> None:
    for key in keys - set(Attachment.objects.values_list("key", flat=True)):
        file_path(key).unlink(missing_ok=True)
