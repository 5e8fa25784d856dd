"""Numbers as a spreadsheet's formats show them: 1,200 or 1.200, (3) or 3-, 4.5E+01."""

import re
import unicodedata
from decimal import Decimal

from msgspec.structs import replace

from designlab.formats.plays.columns import LogLayout
from designlab.formats.spreadsheets.sheets import quoted

_GROUPED = re.compile(
    r"-?[1-9]\d{0,2}(?P<mark>[., '])\d{3}(?P<more>(?:(?P=mark)\d{3})*)(?P<rest>[.,]\d+)?"
)
_DECIMAL = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,})")


def with_plain_numbers(layout: LogLayout) -> tuple[LogLayout, list[str]]:
    """Whether a mark groups thousands is told from how the sheet's other numbers write decimals."""
    # On a play's one row, "12 100" under Scores is two of them.
    places = {
        column.place
        for column in layout.columns
        if column.role in ("", "measure", "number", "minutes", "hours")
        or (column.role == "score" and (column.seat or layout.find("player")))
    }
    cells = [_signed(row.cells[place]) for row in layout.rows for place in places]
    decimal_marks = {found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell))}
    rows = tuple(
        replace(
            row,
            cells=tuple(
                _plain(c, decimal_marks) if n in places else c for n, c in enumerate(row.cells)
            ),
        )
        for row in layout.rows
    )
    left = (row.cells[place] for row in rows for place in places)
    unclear = [
        cell for cell in left if not decimal_marks and "." in cell and _GROUPED.fullmatch(cell)
    ]
    notice = "was read as a decimal. If the point marks thousands, remove it and import again."
    return LogLayout(layout.columns, rows), [f"{quoted(cell)} {notice}" for cell in unclear[:1]]


def _signed(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    negative = re.fullmatch(r"\(([\d., ]+)\)|([\d., ]+)-", text)
    return f"-{negative[1] or negative[2]}" if negative else text


def _plain(cell: str, decimal_marks: set[str]) -> str:
    """Anything that is not one number stays as it is."""
    text = _signed(cell)
    if re.fullmatch(r"-?\d(?:[.,]\d+)?[eE][+-]\d\d?", text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    if (found := _GROUPED.fullmatch(text)) and found["mark"] != (found["rest"] or "?")[0]:
        mark = found["mark"]
        is_no_decimal_mark = mark in " '" or (decimal_marks and mark not in decimal_marks)
        if is_no_decimal_mark or found["more"] or found["rest"]:
            return text.replace(mark, "")
    return text if re.fullmatch(r"-?\d+(?:[.,]\d+)?", text) else cell
