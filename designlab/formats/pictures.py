"""Uploaded pictures are redrawn: upright, of a sensible size, and without the camera's data."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from designlab import limits
from designlab.errors import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
# Those that cannot be read are among them, so that no photo is ever kept with its location.
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif")
# Enough for the largest card at 300 dpi, with bleed.
LONGEST_SIDE = 2000


class Picture(NamedTuple):
    data: bytes
    extension: str
    width: int
    height: int


def clean_picture(data: bytes, name: str) -> Picture:
    too_large = f"{name} is over the limit of {limits.IMAGE_PIXELS // 1_000_000} megapixels."
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > limits.IMAGE_PIXELS:
                raise Refusal(too_large)
            return _redraw(original)
    except Image.DecompressionBombError as error:
        raise Refusal(too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal(f"{name} is not a picture that can be read. Use JPEG or PNG.") from error


def is_picture(data: bytes, name: str) -> bool:
    return name.lower().endswith(SUFFIXES) or data.startswith((b"\xff\xd8\xff", b"\x89PNG"))


def size_if_redrawn(data: bytes, extension: str) -> tuple[int, int] | None:
    """Its width and height, if `clean_picture` could have made it."""
    try:
        with Image.open(BytesIO(data), formats=("JPEG", "PNG")) as image:
            is_as_named = extension == ("png" if image.format == "PNG" else "jpg")
            is_clean = max(image.size) <= LONGEST_SIDE and not image.getexif()
            return image.size if is_as_named and is_clean else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _redraw(original: Image.Image) -> Picture:
    is_photo = original.format in {"JPEG", "MPO"}
    original.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    image = ImageOps.exif_transpose(original)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    output = BytesIO()
    image.save(output, "JPEG" if is_photo else "PNG", quality=88)
    return Picture(output.getvalue(), "jpg" if is_photo else "png", image.width, image.height)
