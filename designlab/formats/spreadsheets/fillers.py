"""Cells that say nothing, and rows that are no record: totals, units and rules."""

import re

from designlab.formats.spreadsheets.sheets import Row

_TOTALS = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|averages?|avg|mean|median)\b.{0,12}")
_UNIT = re.compile(r"(?i)[(\[]?(?:mins?|minutes|h|hours|pts|points|1 ?- ?\d+|y/n)[)\]]?")
_LEGEND = re.compile(
    r"(?i)[\W_]*(?:(?:icon |symbol |colou?r )?(?:legend|key)|(?:design )?notes?|glossary|keywords"
    r"|symbols|icons|abbreviations|to[ -]?do|change ?log|l[eé]gende|leyenda|legenda|notizen|notas"
    r"|легенда|примечания|凡例|图例|备注)[\W_]*"
)
_TYPE = re.compile(r"(?i)(?:u?int(?:eger|\d\d)?|str(?:ing)?|float|bool(?:ean)?|enum|long)(?:\[\])?")


def is_blank(text: str) -> bool:
    """People and spreadsheets have many ways to write that they do not know."""
    return bool(re.fullmatch(r"(?i)[-\u2013\u2014?]*|#?n/a|null|nan|#[a-z/0]+[!?]", text))


def names_a_total(text: str) -> bool:
    return bool(_TOTALS.fullmatch(text))


def heads_a_legend(text: str) -> bool:
    """Or notes, or anything else that explains a list and is no part of it."""
    return len(text) < 40 and bool(_LEGEND.fullmatch(text))


def holds_only_types(row: Row) -> bool:
    """As game engines want under a header: "string, int, int"."""
    return len(row.filled) > 1 and all(map(_TYPE.fullmatch, row.filled))


def holds_only_units(row: Row) -> bool:
    return all(is_blank(cell) or _UNIT.fullmatch(cell) for cell in row.filled)
