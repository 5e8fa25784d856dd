"""A cell merged down several rows, such as a category, belongs to each of them."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from msgspec.structs import replace

from designlab.formats.spreadsheets.sheets import Allowance, Worksheet, column_letter, some_of


class MergedCells(NamedTuple):
    column: int
    first_row: int
    last_row: int


def fill_merged(sheet: Worksheet, merges: list[MergedCells], allowance: Allowance) -> Worksheet:
    if not merges:
        return sheet
    rows = [list(row.cells) for row in sheet.rows]
    numbers = [row.number for row in sheet.rows]
    filled = []
    for column, first, last in merges:
        top, end = bisect_left(numbers, first), bisect_right(numbers, last)
        if end - top < 2 or numbers[top] != first or column >= sheet.width:
            continue
        if text := rows[top][column]:
            allowance.spend(end - top, (end - top) * len(text))
            for place in range(top + 1, end):
                rows[place][column] = text
            filled.append(f"{column_letter(column)}{first}")
    if not filled:
        return sheet
    notice = f"Merged cells were repeated in each of their rows: {some_of(filled)}."
    whole = (replace(row, cells=tuple(cells)) for row, cells in zip(sheet.rows, rows, strict=True))
    return replace(sheet, rows=tuple(whole), notices=(*sheet.notices, notice))
