"""Scores as people jot them down: "12", "-3", "12,5", "20+12+3"."""

import re
import unicodedata
from decimal import Decimal

from designlab.errors import Refusal

LONGEST = 200
_NUMBER = r"(?:[0-9]{1,9}(?:[.,][0-9]+)?|[.,][0-9]+)"
_SUM = re.compile(rf"[+-]? ?{_NUMBER}(?: ?[+-] ?{_NUMBER})*")
_THOUSANDS = re.compile(r"(?<![0-9])([1-9][0-9]{0,2}),([0-9]{3})(?![0-9])")


def read_score(text: str) -> float | None:
    """None for a blank, which is never zero."""
    text = " ".join(re.sub("[\u2212\u2013]", "-", text).split())
    text = "".join(str(unicodedata.decimal(character, character)) for character in text)
    if not text:
        return None
    if len(text) > LONGEST or not _SUM.fullmatch(text):
        raise Refusal("Type a number of up to 9 digits, such as 12 or -3.5, or a sum: 20+12+3.")
    if unclear := _THOUSANDS.search(text):
        whole, rest = unclear.groups()
        raise Refusal(f"{unclear[0]} could mean two things. Type {whole}{rest} or {whole}.{rest}.")
    terms = re.findall(rf"[+-]?{_NUMBER}", text.replace(" ", "").replace(",", "."))
    return float(sum(map(Decimal, terms)))


def write_score(score: float | None) -> str:
    """Text that `read_score` reads back exactly."""
    return "" if score is None else f"{Decimal(repr(score + 0.0)).normalize():f}"
