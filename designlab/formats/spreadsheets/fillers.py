"""Cells that say nothing, and rows that are no record: totals, units and rules."""

import re

from designlab.formats.spreadsheets.sheets import Row

_TOTALS = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|averages?|avg|mean|median)\b.{0,12}")
_UNIT = re.compile(r"(?i)[(\[]?(?:mins?|minutes|h|hours|pts|points|1 ?- ?\d+|y/n)[)\]]?")


def is_blank(text: str) -> bool:
    """People and spreadsheets have many ways to write that they do not know."""
    return bool(re.fullmatch(r"(?i)[-\u2013\u2014?]*|#?n/a|null|nan|#[a-z/0]+[!?]", text))


def names_a_total(text: str) -> bool:
    return bool(_TOTALS.fullmatch(text))


def holds_only_units(row: Row) -> bool:
    return all(is_blank(cell) or _UNIT.fullmatch(cell) for cell in row.filled)
