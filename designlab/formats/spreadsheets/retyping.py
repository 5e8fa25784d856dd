"""What a spreadsheet does to text on opening a CSV file, without being asked."""

import re
from decimal import Decimal

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?")
SHORT_DATE = re.compile(r"\d{1,2}[-/]\d{1,2}")
SHOWN_DATE = re.compile(r"\d{1,2}[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3,4}[-. ]+\d\d|\d+([-/.]\d+){2}")


def may_be_retyped(text: str, saved: str) -> bool:
    """Whether `saved` is how `text` comes back: "007" as "7", "+1" as "1", "1/2" as "2-Jan"."""
    if NUMBER.fullmatch(text) and NUMBER.fullmatch(saved):
        return Decimal(text) == Decimal(saved) and len(saved) < len(text)
    return bool(SHORT_DATE.fullmatch(text) and SHOWN_DATE.fullmatch(saved))
