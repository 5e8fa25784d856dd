"""Stored files are named by their bytes and never change, so games and copies share them."""

import hashlib
import os
import re
import tempfile
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from django.conf import settings
from PIL import Image

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Game
from designlab.formats.pictures import clean_picture, is_picture, is_see_through, size_if_redrawn

CARD_PIXELS = 400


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


def add_file(game: Game | None, data: bytes, name: str, uploader: User, credit: str) -> Attachment:
    key, width, height = restore_file(data, name)
    return Attachment.objects.create(
        game=game,
        uploader=uploader,
        key=key,
        name=name[-200:],
        credit=credit,
        width=width,
        height=height,
    )


def restore_file(data: bytes, name: str) -> tuple[str, int | None, int | None]:
    """Store a file from outside, and give its key and, for a picture, its width and height.

    A picture that a site has stored before is not redrawn, since that would change its key.
    """
    extension = re.sub(r"[^a-z0-9]", "", Path(name).suffix.lower())[:10] or "bin"
    if name == _key(data, extension) and (size := size_if_redrawn(data, extension)):
        return store_file(data, extension), *size
    if is_picture(data, name):
        picture = clean_picture(data, name)
        return store_file(picture.data, picture.extension), picture.width, picture.height
    return store_file(data, extension), None, None


def store_file(data: bytes, extension: str) -> str:
    key = _key(data, extension)
    path = file_path(key)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as partial:
                partial.write(data)
                # Or a power cut could leave it empty, under a name that is never written again.
                partial.flush()
                os.fsync(descriptor)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    return key


def picture_key(data: bytes, name: str) -> str:
    """The key that `add_picture` would give it."""
    picture = clean_picture(data, name)
    return _key(picture.data, picture.extension)


def file_path(key: str) -> Path:
    return Path(settings.MEDIA_ROOT) / key[:2] / key


@lru_cache(maxsize=500)
def card_sized_copy(key: str) -> bytes:
    """As WebP, which keeps an icon's see-through ground."""
    output = BytesIO()
    with Image.open(file_path(key)) as image:
        image.thumbnail((CARD_PIXELS, CARD_PIXELS))
        image.save(output, "WEBP")
    return output.getvalue()


@lru_cache(maxsize=5000)
def has_clear_ground(key: str) -> bool:
    if not (key.endswith(".png") and file_path(key).exists()):
        return False
    with Image.open(file_path(key)) as image:
        return is_see_through(image)


def remove_unused_files(keys: set[str]) -> None:
    for key in keys - set(Attachment.objects.values_list("key", flat=True)):
        file_path(key).unlink(missing_ok=True)


def _key(data: bytes, extension: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:32]}.{extension}"
