"""The one reader of tables: CSV, TSV, XLSX, ODS, pasted cells and pasted lists."""

from designlab.formats.spreadsheets.headers import Table, guess_header_row, split_header
from designlab.formats.spreadsheets.reading import read_pasted, read_workbook
from designlab.formats.spreadsheets.sheets import Row, Sheet, Workbook

__all__ = [
    "Row",
    "Sheet",
    "Table",
    "Workbook",
    "guess_header_row",
    "read_pasted",
    "read_workbook",
    "split_header",
]
