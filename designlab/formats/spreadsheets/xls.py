"""Workbooks of Excel 97 to 2003."""

import datetime
import io
from collections.abc import Iterator

import xlrd

from designlab.errors import Refusal
from designlab.formats.spreadsheets.displayed import LOCAL_FORMATS, displayed
from designlab.formats.spreadsheets.merging import MergedCells, fill_merged
from designlab.formats.spreadsheets.sheets import Allowance, Row, Workbook, Worksheet, rows_named

UNREADABLE = (
    "This is an old Word file, a damaged workbook, or one locked with a password. "
    "Save it as XLSX without a password, or copy its cells and paste them."
)
# The formats that are named only by a number, and that each computer shows in its own way.
BY_NUMBER = dict(zip((14, 22), LOCAL_FORMATS, strict=True))


def read_xls(data: bytes) -> Workbook:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # A broken workbook fails wherever the broken part is used.
        raise Refusal(UNREADABLE) from error
    allowance = Allowance()
    return Workbook(tuple(_sheet(sheet, book, allowance) for sheet in book.sheets()))


def _sheet(sheet: xlrd.sheet.Sheet, book: xlrd.Book, allowance: Allowance) -> Worksheet:
    rows = allowance.tidied(_rows(sheet, book))
    hidden = [
        row.number for row in rows if getattr(sheet.rowinfo_map.get(row.number - 1), "hidden", 0)
    ]
    notices = (f"Hidden or filtered rows were read too: {rows_named(hidden)}.",) if hidden else ()
    merges = [
        MergedCells(left, top + 1, bottom, end - left)
        for top, bottom, left, end in sheet.merged_cells
    ]
    return fill_merged(
        Worksheet(sheet.name, rows, bool(sheet.visibility), notices), merges, allowance
    )


def _rows(sheet: xlrd.sheet.Sheet, book: xlrd.Book) -> Iterator[Row]:
    for number, cells in enumerate(sheet.get_rows(), 1):
        values = [_value(cell, book) for cell in cells]
        dates = {
            column: value.isoformat().removesuffix("T00:00:00")
            for column, value in enumerate(values)
            if isinstance(value, datetime.datetime)
        }
        texts = (
            value if isinstance(value, str) else displayed(value, _format(cell, book))
            for cell, value in zip(cells, values, strict=True)
        )
        yield Row(number, tuple(texts), dates)


def _value(
    cell: xlrd.sheet.Cell, book: xlrd.Book
) -> str | float | datetime.datetime | datetime.timedelta:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_000_000:
        if cell.value < 1 or "[h" in _format(cell, book).lower():
            return datetime.timedelta(seconds=round(cell.value * 86_400))
        moment: datetime.datetime = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return moment
    return cell.value.replace("\0", "") if isinstance(cell.value, str) else float(cell.value)


def _format(cell: xlrd.sheet.Cell, book: xlrd.Book) -> str:
    key = book.xf_list[cell.xf_index].format_key
    return BY_NUMBER.get(key) or getattr(book.format_map.get(key), "format_str", "") or "General"
