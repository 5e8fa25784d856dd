"""Uploaded pictures are redrawn: upright, of a sensible size, and without the camera's data."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple, cast

import pi_heif
from PIL import Image, ImageCms, ImageMath, ImageOps

from designlab import limits
from designlab.errors import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "HEIF")
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif")
# Enough for the largest card at 300 dpi, with bleed.
LONGEST_SIDE = 2000
HEIF_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")

pi_heif.register_heif_opener(thumbnails=False)


class Picture(NamedTuple):
    data: bytes
    extension: str
    width: int
    height: int


_ready: ContextVar[dict[bytes, Picture] | None] = ContextVar("ready", default=None)


@contextmanager
def redrawn_ahead(files: Iterable[tuple[str, bytes]]) -> Iterator[None]:
    """Inside it, `clean_picture` answers at once for these. It still refuses the bad ones."""
    ready = {}
    for name, data in files:
        with suppress(Refusal):
            ready[sha256(data).digest()] = clean_picture(data, name)
    token = _ready.set(ready)
    try:
        yield
    finally:
        _ready.reset(token)


def clean_picture(data: bytes, name: str) -> Picture:
    if (ready := _ready.get()) and (picture := ready.get(sha256(data).digest())):
        return picture
    too_large = f"{name} is over the limit of {limits.IMAGE_PIXELS // 1_000_000} megapixels."
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > limits.IMAGE_PIXELS:
                raise Refusal(too_large)
            return _redraw(original)
    except Image.DecompressionBombError as error:
        raise Refusal(too_large) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal(f"{name} is not a picture that can be read. Use JPEG or PNG.") from error


def is_picture(data: bytes, name: str) -> bool:
    """By its content too, so that no photo is ever kept with its location."""
    is_marked = data.startswith((b"\xff\xd8\xff", b"\x89PNG")) or data[4:12] in HEIF_BRANDS
    return is_marked or name.lower().endswith(SUFFIXES)


def is_see_through(image: Image.Image) -> bool:
    return image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)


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
    is_photo = original.format in {"JPEG", "MPO", "HEIF"} and not original.has_transparency_data
    original.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    image = _in_screen_colours(ImageOps.exif_transpose(original))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    output = BytesIO()
    image.save(output, "JPEG" if is_photo else "PNG", quality=88)
    return Picture(output.getvalue(), "jpg" if is_photo else "png", image.width, image.height)


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """Eight-bit sRGB, which is what a picture without a profile is taken for."""
    profile = image.info.get("icc_profile")
    if image.mode == "F" or image.mode.startswith("I"):
        image = _in_eight_bits(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    source = image if image.mode in ("CMYK", "L") and mode == "RGB" else image.convert(mode)
    if profile:
        # A profile that is broken, or is for another kind of pixel, is ignored, as browsers do.
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(source, BytesIO(profile), screen, outputMode=mode)
            source = converted or source
    return source if source.mode == mode else source.convert(mode)


def _in_eight_bits(deep: Image.Image) -> Image.Image:
    """Pillow's own conversion makes every shade above 255 white."""
    shades = deep.convert("F")
    white = 2**16 - 1
    if deep.mode in ("I", "F"):
        # These do not say which value is white, so it is the first usual one that fits.
        brightest = cast(float, shades.getextrema()[1])
        white = next((top for top in (1, 255, white) if brightest <= top), 2**31 - 1)
    grey = shades.point(lambda shade: shade * (255 / white) + 0.5).convert("L")
    if (clear := deep.info.get("transparency")) is not None:
        alpha = ImageMath.lambda_eval(lambda given: (given["it"] != clear) * 255, it=shades)
        grey.putalpha(alpha.convert("L"))
    grey.info.clear()
    return grey
