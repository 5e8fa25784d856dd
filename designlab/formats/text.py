"""Bytes from outside, as text with Unix line ends."""

import codecs
import re
from typing import NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.garbling import WINDOWS_1252, repair_garbling

# UTF-32 comes first because its mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
SURROGATE = re.compile("[\ud800-\udfff]")
NOT_TEXT = "This file does not hold text. Save it again as plain text or CSV (UTF-8)."


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()


def decode_text(data: bytes) -> Decoded:
    """Decode by byte-order mark, then as UTF-8, then as Windows-1252, and repair garbling."""
    check_upload_size(data)
    text, notices = _decode(data)
    if "\0" in text:
        raise Refusal(NOT_TEXT)
    cleaned = clean_text(text)
    return Decoded(cleaned.text, notices + cleaned.notices)


def clean_text(text: str) -> Decoded:
    """What `decode_text` does after decoding, for text that was pasted."""
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\0", "")
    text = SURROGATE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
    text, repairs = repair_garbling(text)
    return Decoded(text, garbling_notices(repairs))


def garbling_notices(repairs: dict[str, str]) -> tuple[str, ...]:
    if not repairs:
        return ()
    examples = ", ".join(f"{wrong} to {right}" for wrong, right in list(repairs.items())[:3])
    return (f"Garbled characters were repaired, such as {examples}",)


def check_upload_size(data: bytes) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {limits.UPLOAD_BYTES // limits.MEGABYTE} MB.")


def _decode(data: bytes) -> Decoded:
    if encoding := _wide_encoding(data):
        try:
            return Decoded(data.decode(encoding))
        except UnicodeDecodeError:
            raise Refusal(NOT_TEXT) from None
    # Files joined from two sources mix encodings, so only the bytes that are not UTF-8 fall back.
    text = data.decode("utf-8", "surrogateescape")
    if not UNDECODED_BYTE.search(text):
        return Decoded(text)
    text = UNDECODED_BYTE.sub(lambda byte: WINDOWS_1252[ord(byte[0]) - 0xDC00], text)
    notice = (
        "The file is not UTF-8, so it was read as Windows-1252 (Western European). "
        "If letters look wrong, save it again as UTF-8."
    )
    return Decoded(text, (notice,))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: every other byte of Latin text is zero.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 and even.count(0) <= len(even) / 10:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and odd.count(0) <= len(odd) / 10:
        return "utf-16-be"
    return None
