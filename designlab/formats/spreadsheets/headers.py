"""Finding a sheet's header row, and naming its columns."""

import re
from collections.abc import Callable
from statistics import median

from msgspec import Struct

from designlab.formats.spreadsheets.sheets import Row, Worksheet, column_letter, quoted

NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?%?")
SEARCHED_ROWS = 30


class HeadedRows(Struct, frozen=True):
    # One for each column of the sheet, all different. Without a header it is "Column C".
    columns: tuple[str, ...]
    # As written, so possibly empty or repeated.
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    notices: tuple[str, ...] = ()

    def values(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows if row.cells[column]]


def guess_header_row(sheet: Worksheet, is_known: Callable[[str], bool]) -> int | None:
    """The header's row number, or None if the sheet starts straight with data.

    `is_known` tells whether a cell is a header that the caller expects, such as "Name".
    """
    top = sheet.rows[:SEARCHED_ROWS]
    usual = median(len(row.filled) for row in sheet.rows[: 4 * SEARCHED_ROWS])
    # A title or a note fills fewer cells than the table under it.
    wide = [row for row in top if len(row.filled) >= max(min(sheet.width, 2), usual / 2)]
    if sheet.width > 1 and usual < 2 and any(map(is_known, top[0].filled)):
        return top[0].number
    first = wide[0] if wide else top[0]
    known = {row.number: len(set(filter(is_known, row.filled))) for row in wide}
    best = max(wide, key=lambda row: min(known[row.number], 2), default=first)
    # Further down, one familiar word is more likely a card's type than a header.
    if known.get(best.number, 0) >= (1 if best in wide[:2] and _could_head(best) else 2):
        return best.number
    return first.number if _looks_like_header(first, sheet) else None


def _could_head(row: Row) -> bool:
    has_name = any(cell.casefold() in ("name", "title") for cell in row.cells)
    return has_name or not any(NUMBER.fullmatch(cell) for cell in row.cells)


def _looks_like_header(row: Row, sheet: Worksheet) -> bool:
    below = [other for other in sheet.rows[:200] if other.number > row.number]
    evidence = 0
    for column, cell in enumerate(row.cells):
        values = [other.cells[column] for other in below if other.cells[column]]
        numbers = sum(bool(NUMBER.fullmatch(value)) for value in values)
        if NUMBER.fullmatch(cell) or cell in values or len(cell) > 40 or cell.endswith("."):
            evidence -= 1
        elif cell and numbers > len(values) * 0.7:
            evidence += 1
    return evidence > 0 or (evidence == 0 and len(row.filled) > 1 and bool(below))


def headed_rows(headers: tuple[str, ...], rows: tuple[Row, ...]) -> HeadedRows:
    columns, notices = _column_names(headers), []
    for place, (written, name) in enumerate(zip(headers, columns, strict=True)):
        if written and written != name:
            notices.append(f"The header {quoted(written)} is repeated; one became {quoted(name)}.")
        elif (
            not written
            and any(headers)
            and (row := next((r for r in rows if r.cells[place]), None))
        ):
            notices.append(f"{name} has no header, but row {row.number} has a cell in it.")
    return HeadedRows(columns, headers, rows, tuple(notices))


def _column_names(headers: tuple[str, ...]) -> tuple[str, ...]:
    names: list[str] = []
    for place, header in enumerate(headers):
        stem = name = header or f"Column {column_letter(place)}"
        copy = 1
        while name in names or (name != header and name in headers):
            copy += 1
            name = f"{stem} {copy}"
        names.append(name)
    return tuple(names)
