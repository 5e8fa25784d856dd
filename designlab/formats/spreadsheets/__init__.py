"""The one reader of tables: CSV, TSV, XLSX, ODS, pasted cells and pasted lists."""

from designlab.formats.spreadsheets.headers import HeadedRows, guess_header_row, split_header
from designlab.formats.spreadsheets.sheets import Row, Workbook, Worksheet
from designlab.formats.spreadsheets.spreadsheet_files import read_pasted, read_workbook

__all__ = [
    "HeadedRows",
    "Row",
    "Workbook",
    "Worksheet",
    "guess_header_row",
    "read_pasted",
    "read_workbook",
    "split_header",
]
