"""The one reader of tables: CSV, TSV, XLSX, ODS, pasted cells and pasted lists."""

from designlab.formats.spreadsheets.headers import HeadedRows
from designlab.formats.spreadsheets.sheets import Row, Workbook, Worksheet
from designlab.formats.spreadsheets.spreadsheet_files import read_pasted, read_workbook

__all__ = [
    "HeadedRows",
    "Row",
    "Workbook",
    "Worksheet",
    "read_pasted",
    "read_workbook",
]
