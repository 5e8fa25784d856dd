"""Excel workbooks. openpyxl, unlike faster readers, tells each cell's display format."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from designlab.formats.spreadsheets.displayed import displayed
from designlab.formats.spreadsheets.merging import MergedCells, fill_merged
from designlab.formats.spreadsheets.sheets import (
    Allowance,
    Row,
    Workbook,
    Worksheet,
    rows_named,
    some_of,
)

# openpyxl's streaming mode, the only one that a huge range cannot exhaust, passes over these.
MERGED = re.compile(rb'<(?:\w+:)?mergeCell [^>]*?ref="([A-Z]+\d+:[A-Z]+\d+)"')
HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*?hidden="(?:1|true)")[^>]*?\br="(\d+)"')
UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")


def read_xlsx(data: bytes) -> Workbook:
    with warnings.catch_warnings():
        # It warns of the styles and extensions that it would lose on saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        allowance = Allowance()
        sheets = tuple(_sheet(worksheet, allowance) for worksheet in workbook.worksheets)
        return Workbook(sheets, keywords=workbook.properties.keywords or "")


def _sheet(worksheet: Any, allowance: Allowance) -> Worksheet:
    # Some programs write a wrong size, and trusting it would drop rows.
    worksheet.reset_dimensions()
    rows = allowance.tidied(_rows(worksheet))
    with worksheet._get_source() as source:
        xml = source.read()
    notices = []
    if hidden := sorted({int(n) for n in HIDDEN_ROW.findall(xml)} & {row.number for row in rows}):
        notices.append(f"Hidden or filtered rows were read too: {rows_named(hidden)}.")
    if formulas := [cell.decode() for cell in UNCALCULATED.findall(xml)]:
        notices.append(
            f"Formulas with no stored result were read as empty: {some_of(formulas)}. "
            "Open the workbook in a spreadsheet and save it to calculate them."
        )
    ranges = (range_boundaries(cells.decode()) for cells in MERGED.findall(xml))
    merges = [
        MergedCells((left or 1) - 1, top or 0, bottom or 0, (right or 1) - (left or 1) + 1)
        for left, top, right, bottom in ranges
    ]
    is_hidden = worksheet.sheet_state != "visible"
    return fill_merged(
        Worksheet(worksheet.title, rows, is_hidden, tuple(notices)), merges, allowance
    )


def _rows(worksheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(worksheet.iter_rows(), 1):
        dates = {
            column: cell.value.isoformat().removesuffix("T00:00:00")
            for column, cell in enumerate(cells)
            if isinstance(cell.value, datetime.date)
        }
        yield Row(number, tuple(map(_text, cells)), dates)


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, str):
        text = ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), cell.value)
        return text.replace("\0", "")
    return displayed(cell.value, cell.number_format or "General")
