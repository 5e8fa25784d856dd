"""Repair of UTF-8 that was once read as Windows-1252 or as Windows-874 (Thai).

Garbled and clean passages share one text, so each run of garbled characters is judged alone.
"""

import re
import unicodedata
from collections.abc import Callable


def _character(byte: int, encoding: str) -> str:
    return bytes([byte]).decode(encoding, "ignore")


# Windows passes the five bytes that its code page leaves undefined through as controls.
WINDOWS_1252 = {byte: _character(byte, "cp1252") or chr(byte) for byte in range(0x80, 0x100)}
_WINDOWS_874 = {byte: _character(byte, "cp874") or WINDOWS_1252[byte] for byte in WINDOWS_1252}

_THAI = re.compile("[\u0e01-\u0e5b]")
# The last byte of ” has no character in either code page, and is often lost altogether.
_CLOSING_QUOTE = re.compile("[âโ]€")


class _Misreading:
    def __init__(self, shown: dict[int, str], believable: Callable[[re.Match[str]], bool]) -> None:
        self.believable = believable
        self.bytes = {chr(byte): byte for byte in range(0x80, 0xA0)}
        self.bytes |= {character: byte for byte, character in shown.items()}
        more = self._any(0x80, 0xBF)
        two, three, four = self._any(0xC2, 0xDF), self._any(0xE0, 0xEF), self._any(0xF0, 0xF4)
        self.run = re.compile(f"(?:{two}{more}|{three}{more}{{2}}|{four}{more}{{3}})+")

    def _any(self, low: int, high: int) -> str:
        return "[" + "".join(shown for shown, b in self.bytes.items() if low <= b <= high) + "]"

    def repair(self, run: re.Match[str]) -> str:
        try:
            meant = bytes(self.bytes[character] for character in run[0]).decode()
        except UnicodeDecodeError:
            return run[0]
        unlikely = any(unicodedata.category(character) in ("Cc", "Co") for character in meant)
        return meant if not unlikely and self.believable(run) else run[0]


def _neighbours(run: re.Match[str]) -> tuple[str, str]:
    text = run.string
    return text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]


def _not_western_text(run: re.Match[str]) -> bool:
    """Real text also puts an accented letter before punctuation: “PÅ”, Fuß“, « café »."""
    before, _ = _neighbours(run)
    if len(run[0]) == 2 and run[0][0] in "ÃÄÅ":
        return not (before.isupper() and run[0][1] in "”»«…’")
    return run[0][0] in "Ââï" or len(run[0]) > 3


def _not_thai_text(run: re.Match[str]) -> bool:
    """Short Thai words can spell valid UTF-8 by chance, so ask for a sign that they do not."""
    garbled, around = run[0], "".join(_neighbours(run))
    if garbled.startswith(("โ€", "๐Ÿ")):
        return True
    if _THAI.search(around):
        return False
    if garbled in ("โธป", "ย\xa0") or (garbled[0] in "โ๏" and not _THAI.match(garbled[1])):
        return True
    if len(garbled) >= 6 and set(garbled[::3]) == {"เ"} and set(garbled[1::3]) <= {"ธ", "น"}:
        return True
    return garbled[0] in "ยรฤล" and re.search("[A-Za-z]", around) is not None


_MISREADINGS = (
    _Misreading(WINDOWS_1252, _not_western_text),
    _Misreading(_WINDOWS_874, _not_thai_text),
)


def repair_garbling(text: str) -> tuple[str, dict[str, str]]:
    """The text as it was meant, and what each garbled run became."""
    repairs: dict[str, str] = {}
    if text.isascii():
        return text, repairs

    def noting(repair: Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
        def replace(run: re.Match[str]) -> str:
            if (meant := repair(run)) != run[0]:
                repairs[run[0]] = meant
            return meant

        return replace

    for misreading in _MISREADINGS:
        text = misreading.run.sub(noting(misreading.repair), text)
    return _CLOSING_QUOTE.sub(noting(lambda _: "”"), text), repairs
