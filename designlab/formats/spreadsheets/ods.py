"""OpenDocument spreadsheets, which store each cell's displayed text beside its value."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import parse

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets.merging import Merge, fill_merged
from designlab.formats.spreadsheets.sheets import (
    MOST_ROWS,
    TOO_MANY_COLUMNS,
    Row,
    Sheet,
    tidy_rows,
)

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)


def read_ods(content: IO[bytes]) -> list[Sheet]:
    document = parse(content).getroot()
    assert document is not None
    hidden_styles = {
        style.get(f"{STYLE}name")
        for style in document.iter(f"{STYLE}style")
        if any(part.get(f"{TABLE}display") == "false" for part in style)
    }
    sheets = []
    cells = 0
    for table in document.iter(f"{TABLE}table"):
        merges: list[Merge] = []
        rows = tidy_rows(_rows(table, merges))
        hidden = table.get(f"{TABLE}style-name") in hidden_styles
        sheets.append(fill_merged(Sheet(table.get(f"{TABLE}name", ""), rows, hidden), merges))
        # Repeats let a tiny file describe any number of full sheets.
        cells += len(rows) * sheets[-1].width
        if cells > MOST_ROWS * limits.CARD_COLUMNS:
            most = limits.CARD_ROWS * limits.CARD_COLUMNS
            raise Refusal(f"A workbook can have at most {most:,} cells.")
    return sheets


def _rows(table: Element, merges: list[Merge]) -> Iterator[Row]:
    number = 1
    for element in table.iter(f"{TABLE}table-row"):
        repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
        row = _row(element, number, merges)
        if row.cells:
            for offset in range(repeats):
                yield Row(number + offset, row.cells, row.dates)
        number += repeats


def _row(element: Element, number: int, merges: list[Merge]) -> Row:
    cells: list[str] = []
    dates: dict[int, str] = {}
    column = 0
    for cell in element:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if text := _cell_text(cell).strip():
            if column + repeats > limits.CARD_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)
            cells += [""] * (column - len(cells)) + [text] * repeats
            if date := cell.get(f"{OFFICE}date-value"):
                dates |= dict.fromkeys(range(column, column + repeats), date)
            if (span := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                merges.append(Merge(column, number, number + span - 1))
        column += repeats
    return Row(number, tuple(cells), dates)


def _cell_text(cell: Element) -> str:
    if paragraphs := cell.findall(f"{TEXT}p"):
        return "\n".join(map(_text, paragraphs))
    kinds = ("string-value", "value", "date-value", "boolean-value")
    return next(filter(None, (cell.get(OFFICE + kind) for kind in kinds)), "")


def _text(element: Element) -> str:
    if element.tag == f"{TEXT}s":
        return " " * min(int(element.get(f"{TEXT}c", 1)), 100)
    if element.tag in (f"{TEXT}tab", f"{TEXT}line-break"):
        return "\t" if element.tag == f"{TEXT}tab" else "\n"
    return (element.text or "") + "".join(_text(part) + (part.tail or "") for part in element)
