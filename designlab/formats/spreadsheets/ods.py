"""OpenDocument spreadsheets, which store each cell's displayed text beside its value."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets.merging import MergedCells, fill_merged
from designlab.formats.spreadsheets.sheets import (
    TOO_MANY_COLUMNS,
    Allowance,
    Row,
    Worksheet,
)
from designlab.formats.text import trimmed

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)


def read_ods(content: IO[bytes]) -> list[Worksheet]:
    # Row by row: as one tree, a workbook within the limits can take gigabytes.
    events = iterparse(content, ("start", "end"))
    hidden_styles = set()
    sheets = []
    allowance = Allowance()
    for event, element in events:
        if any(part.get(f"{TABLE}display") == "false" for part in element):
            hidden_styles.add(element.get(f"{STYLE}name", ""))
        if (event, element.tag) != ("start", f"{TABLE}table"):
            continue
        merges: list[MergedCells] = []
        rows = allowance.tidied(_rows(events, merges))
        hidden = element.get(f"{TABLE}style-name") in hidden_styles
        sheet = Worksheet(element.get(f"{TABLE}name", ""), rows, hidden)
        sheets.append(fill_merged(sheet, merges, allowance))
    return sheets


def _rows(events: Iterator[tuple[str, Element]], merges: list[MergedCells]) -> Iterator[Row]:
    number = 1
    for event, element in events:
        if (event, element.tag) == ("end", f"{TABLE}table"):
            return
        if (event, element.tag) != ("end", f"{TABLE}table-row"):
            continue
        repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
        row = _row(element, number, merges)
        if row.cells:
            for offset in range(repeats):
                yield Row(number + offset, row.cells, row.dates)
        number += repeats
        element.clear()


def _row(element: Element, number: int, merges: list[MergedCells]) -> Row:
    cells: list[str] = []
    dates: dict[int, str] = {}
    column = 0
    for cell in element:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if text := trimmed(_cell_text(cell)):
            if column + repeats > limits.CARD_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)
            cells += [""] * (column - len(cells)) + [text] * repeats
            if date := cell.get(f"{OFFICE}date-value"):
                dates |= dict.fromkeys(range(column, column + repeats), date)
            down, across = (
                int(cell.get(f"{TABLE}number-{of}-spanned", 1)) for of in ("rows", "columns")
            )
            if down > 1 or across > 1:
                merges.append(MergedCells(column, number, number + down - 1, across))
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
