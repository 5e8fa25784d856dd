"""A part of a sheet, written as a spreadsheet writes it."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import Worksheet, column_letter, quoted

_CORNER = r"\$?([A-Z]{0,3})\$?([1-9]\d{0,6})?"
_RANGE = re.compile(rf"{_CORNER}(?:[:-]{_CORNER})?")


class CellRange(NamedTuple):
    """Columns count from 0 and rows from 1. Both ends are inside, and None is an open end."""

    left: int = 0
    top: int = 1
    right: int | None = None
    bottom: int | None = None

    def __str__(self) -> str:
        end = f"{'' if self.right is None else column_letter(self.right)}{self.bottom or ''}"
        return f"{column_letter(self.left)}{self.top}:{end}".removesuffix(":")

    def has_column(self, place: int) -> bool:
        return self.left <= place and (self.right is None or place <= self.right)

    def has_row(self, number: int) -> bool:
        return self.top <= number and (self.bottom is None or number <= self.bottom)


def read_range(text: str) -> CellRange:
    """ "A3:F40", "A3:F", "B:E", "3:40", or "B3" for all from there on."""
    found = _RANGE.fullmatch("".join(text.upper().split()))
    if found:
        left, top, right, bottom = found.groups()
        area = CellRange(
            _place(left or "A"),
            int(top or 1),
            _place(right) if right else None,
            int(bottom) if bottom else None,
        )
        if area.has_column(area.left) and area.has_row(area.top):
            return area
    raise Refusal(
        f"{quoted(text)} is no range of cells. Write one such as A3:F40, or A3:F to the last row."
    )


def _place(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def within(sheet: Worksheet, area: CellRange) -> Worksheet:
    """The cells outside are emptied, so that the others keep their letters."""
    rows = (
        replace(
            row,
            cells=tuple(cell if area.has_column(n) else "" for n, cell in enumerate(row.cells)),
            dates={n: date for n, date in row.dates.items() if area.has_column(n)},
        )
        for row in sheet.rows
        if area.has_row(row.number)
    )
    return replace(sheet, rows=tuple(row for row in rows if any(row.cells)))
