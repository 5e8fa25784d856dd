"""Tables going out. They read back unchanged, and no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Rows = Iterable[Sequence[str | int]]

FORMULA = re.compile(r"'*[=+\-@]")
NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
# What XML cannot hold, and the start of text that would be taken for the escape of it.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")
SHEET_NAME_CHARACTERS = 31


def write_csv(rows: Iterable[Sequence[str | float]]) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps a semicolon in a cell from splitting it in a European Excel.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell.lstrip()) else cell


def write_xlsx(sheets: Iterable[tuple[str, Rows]], keywords: str = "") -> bytes:
    """A workbook from (name, rows) pairs. Each first row is styled as a header."""
    # Slow to import, so kept off start-up.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    workbook = Workbook()
    workbook.properties.keywords = keywords or None
    workbook.remove(workbook.worksheets[0])
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    for name, rows in sheets:
        sheet = workbook.create_sheet(_sheet_name(name, workbook.sheetnames))
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, int):
                    cell.value = value
                elif value:
                    cell.value = CONTROL.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                    cell.data_type, cell.number_format = "s", "@"
                cell.alignment = wrapped
                if number == 1:
                    cell.font = bold
                size = sheet.column_dimensions[cell.column_letter]
                size.width = max(size.width, min(len(str(value)) + 2, 60))
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _sheet_name(name: str, taken: list[str]) -> str:
    """The nearest name that Excel allows."""
    name = NOT_IN_SHEET_NAMES.sub(" ", name)[:SHEET_NAME_CHARACTERS].strip("' ") or "Sheet"
    if name.lower() in map(str.lower, taken):
        return f"{name[: SHEET_NAME_CHARACTERS - 5]} {len(taken) + 1}"
    return name
