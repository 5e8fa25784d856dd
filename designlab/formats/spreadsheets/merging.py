"""A cell merged down several rows, such as a category, belongs to each of them.

One merged across may head several columns, so its width is noted.
"""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from msgspec.structs import replace

from designlab.formats.spreadsheets.sheets import Allowance, Worksheet, column_letter, some_of


class MergedCells(NamedTuple):
    column: int
    first_row: int
    last_row: int
    width: int = 1


def fill_merged(sheet: Worksheet, merges: list[MergedCells], allowance: Allowance) -> Worksheet:
    if not merges:
        return sheet
    rows = [list(row.cells) for row in sheet.rows]
    numbers = [row.number for row in sheet.rows]
    filled = []
    spans: dict[int, dict[int, int]] = {}
    for column, first, last, width in merges:
        if width > 1:
            spans.setdefault(first, {})[column] = width
        top, end = bisect_left(numbers, first), bisect_right(numbers, last)
        if end - top < 2 or numbers[top] != first or column >= sheet.width:
            continue
        if text := rows[top][column]:
            allowance.spend(end - top, (end - top) * len(text))
            for place in range(top + 1, end):
                rows[place][column] = text
            filled.append(f"{column_letter(column)}{first}")
    notices = (
        [f"Merged cells were repeated in each of their rows: {some_of(filled)}."] if filled else []
    )
    whole = (
        replace(row, cells=tuple(cells), spans=spans.get(row.number, {}))
        for row, cells in zip(sheet.rows, rows, strict=True)
    )
    return replace(sheet, rows=tuple(whole), notices=(*sheet.notices, *notices))
