"""Bytes from outside, as text with Unix line ends."""

import re
import textwrap
from typing import NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.garbling import repair_garbling

# What Excel's plain "CSV" is, which depends on the language of Windows.
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
ENCODINGS = CODE_PAGES | {"mac-roman": "Western European (Mac)", "utf-8": "Unicode (UTF-8)"}
UTF_8 = ("ascii", "utf-8", "utf-8-sig")
WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What files that go by these names really hold.
ON_WINDOWS = {"iso8859-1": "cp1252", "big5hkscs": "cp950"}
SURROGATE = re.compile("[\ud800-\udfff]")
NOT_TEXT = "This file does not hold text. Save it again as plain text or CSV (UTF-8)."


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()


def detect_encoding(data: bytes) -> str | None:
    """None for what is not text."""
    # Slow to import, so kept off start-up.
    import chardet

    guesses = chardet.detect_all(
        data,
        include_encodings=[*UTF_8, *WIDE, *CODE_PAGES, *ON_WINDOWS],
        max_bytes=limits.UPLOAD_BYTES,
        prefer_superset=False,
        compat_names=False,
    )
    # A few accents can score exactly the same in two code pages, and the Western one is commoner.
    found = max(guesses, key=lambda g: (g["confidence"], g["encoding"] == "cp1252"))["encoding"]
    return found and ON_WINDOWS.get(found, found)


def decode_text(data: bytes, encoding: str = "") -> Decoded:
    """`encoding` is one of `ENCODINGS`, if the user chose it."""
    check_upload_size(data)
    read_as = encoding or detect_encoding(data)
    if not read_as or "\0" in (text := data.decode(read_as, "replace")):
        raise Refusal(NOT_TEXT)
    notices = []
    if read_as not in UTF_8:
        advice = " If letters look wrong, choose another encoding." * (read_as in ENCODINGS)
        notices.append(f"The file was read as {ENCODINGS.get(read_as, read_as.upper())}.{advice}")
    if "\ufffd" in text:
        notices.append("Some characters could not be read, and are shown as \ufffd.")
    cleaned = clean_text(text)
    return Decoded(cleaned.text, (*notices, *cleaned.notices))


def pasted_as_file(text: str) -> bytes:
    """With a byte-order mark, so that its encoding is never in doubt."""
    return text.encode("utf-8-sig", "replace")


def clean_text(text: str) -> Decoded:
    """What `decode_text` does after decoding, for text that was pasted."""
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\0", "")
    text = SURROGATE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
    text, repairs = repair_garbling(text)
    return Decoded(text, garbling_notices(repairs))


def trimmed(cell: str) -> str:
    """Without the space around it. If all its lines are indented, they stay in line."""
    return (textwrap.dedent(cell) if "\n" in cell else cell).strip()


def garbling_notices(repairs: dict[str, str]) -> tuple[str, ...]:
    if not repairs:
        return ()
    examples = ", ".join(f"{wrong} to {right}" for wrong, right in list(repairs.items())[:3])
    return (f"Garbled characters were repaired, such as {examples}",)


def check_upload_size(data: bytes) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {limits.UPLOAD_BYTES // limits.MEGABYTE} MB.")
