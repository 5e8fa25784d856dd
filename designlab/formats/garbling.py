"""Repair of UTF-8 that was once read in another encoding. ftfy knows the usual ones but Thai."""

import re
import unicodedata
from functools import cache
from itertools import islice


def _shown(byte: int) -> str:
    """In Windows-874, whose gaps are filled from Windows-1252 and then with controls."""
    raw = bytes([byte])
    return raw.decode("cp874", "ignore") or raw.decode("cp1252", "ignore") or chr(byte)


_BYTES = {chr(b): b for b in range(0x80, 0xA0)} | {_shown(b): b for b in range(0x80, 0x100)}


def _any(low: int, high: int) -> str:
    return "[" + "".join(shown for shown, byte in _BYTES.items() if low <= byte <= high) + "]"


_MORE = _any(0x80, 0xBF)
_READ_AS_THAI = re.compile(
    f"(?:{_any(0xC2, 0xDF)}{_MORE}|{_any(0xE0, 0xEF)}{_MORE}{{2}}|{_any(0xF0, 0xF4)}{_MORE}{{3}})+"
)
_THAI = re.compile("[\u0e01-\u0e5b]")
# The last byte of ” has no character in these code pages, and is often lost altogether.
_CUT_QUOTE = re.compile(f"[âโ]€(?!{_MORE}|[\xa1-\xbf])")
_NOT_ASCII = re.compile("[^\0-\x7f]+")
_WORD = re.compile(r"(?<![^ \t\n])[!-~]*+[^\0-\x7f][^ \t\n]*+")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def repair_garbling(text: str) -> tuple[str, dict[str, str]]:
    """The text as it was meant, and a few garbled runs with what they became."""
    if text.isascii():
        return text, {}
    meant = _READ_AS_THAI.sub(_repair_thai, _CUT_QUOTE.sub("\\g<0>\x9d", text))
    if (meant := _repair_others(meant)) == text:
        return text, {}
    runs = zip(_NOT_ASCII.finditer(text), _NOT_ASCII.finditer(meant), strict=False)
    changed = ((old[0][:30], new[0][:30]) for old, new in runs if old[0] != new[0])
    return meant, dict(islice(changed, 100))


def _repair_others(text: str) -> str:
    # Slow to import, so kept off start-up.
    from ftfy import badness, fix_encoding

    if not badness.is_bad(text):
        return text

    @cache
    def repair(piece: str, in_parts: bool) -> str:
        meant = fix_encoding(piece, restore_byte_a0=False, decode_inconsistent_utf8=in_parts)
        return piece if _UNSTORABLE.search(meant) else meant

    # Garbled and clean passages can share a text. Repairing in parts, ftfy takes a space for a
    # lost byte, and the letter in "le Â ou le Ê" would vanish. So it gets single words for that.
    return _WORD.sub(lambda word: repair(word[0], True), repair(text, False))


def _repair_thai(run: re.Match[str]) -> str:
    try:
        meant = bytes(_BYTES[character] for character in run[0]).decode()
    except UnicodeDecodeError:
        return run[0]
    unlikely = any(unicodedata.category(character) in ("Cc", "Co") for character in meant)
    return meant if not unlikely and _is_not_thai_text(run) else run[0]


def _is_not_thai_text(run: re.Match[str]) -> bool:
    """Short Thai words can spell valid UTF-8 by chance, so ask for a sign that they do not."""
    garbled, (start, end) = run[0], run.span()
    around = run.string[max(start - 1, 0) : start] + run.string[end : end + 1]
    if garbled.startswith(("โ€", "๐Ÿ")):
        return True
    if _THAI.search(around):
        return False
    if garbled in ("โธป", "ย\xa0") or (garbled[0] in "โ๏" and not _THAI.match(garbled[1])):
        return True
    if len(garbled) >= 6 and set(garbled[::3]) == {"เ"} and set(garbled[1::3]) <= {"ธ", "น"}:
        return True
    return garbled[0] in "ยรฤล" and re.search("[A-Za-z]", around) is not None
