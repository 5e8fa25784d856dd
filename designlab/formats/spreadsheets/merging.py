"""A cell merged down several rows, such as a category, belongs to each of them."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from msgspec.structs import replace

from designlab.formats.spreadsheets.sheets import Sheet, column_letter, some_of


class Merge(NamedTuple):
    column: int
    first_row: int
    last_row: int


def fill_merged(sheet: Sheet, merges: list[Merge]) -> Sheet:
    rows = list(sheet.rows)
    numbers = [row.number for row in rows]
    filled = []
    for column, first, last in merges:
        top, end = bisect_left(numbers, first), bisect_right(numbers, last)
        if end - top < 2 or numbers[top] != first or column >= sheet.width:
            continue
        if text := rows[top].cells[column]:
            for place in range(top + 1, end):
                cells = rows[place].cells
                rows[place] = replace(
                    rows[place], cells=(*cells[:column], text, *cells[column + 1 :])
                )
            filled.append(f"{column_letter(column)}{first}")
    if not filled:
        return sheet
    notice = f"Merged cells were repeated in each of their rows: {some_of(filled)}."
    return replace(sheet, rows=tuple(rows), notices=(*sheet.notices, notice))
