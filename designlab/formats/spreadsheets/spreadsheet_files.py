import re

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.archives import DAMAGE, ZIP_START, open_archive
from designlab.formats.garbling import repair_garbling
from designlab.formats.other_kinds import (
    OLD_OFFICE_START,
    kind_by_start,
    kind_of_archive,
    kind_of_text,
)
from designlab.formats.spreadsheets.delimited import read_delimited
from designlab.formats.spreadsheets.field_lists import read_field_list
from designlab.formats.spreadsheets.headed_cards import read_headed_cards
from designlab.formats.spreadsheets.lists import is_list, read_list
from designlab.formats.spreadsheets.markdown_tables import read_markdown_tables
from designlab.formats.spreadsheets.name_runs import read_name_runs
from designlab.formats.spreadsheets.ods import read_ods
from designlab.formats.spreadsheets.records import read_records
from designlab.formats.spreadsheets.sheets import MOST_ROWS, TOO_MANY_ROWS, Workbook, Worksheet
from designlab.formats.spreadsheets.unmarked_lists import (
    read_cards_with_options,
    read_unmarked_list,
)
from designlab.formats.text import check_upload_size, decode_text, garbling_notices, pasted_as_file

SAVE_AS = "Save it as XLSX, ODS or CSV, or copy its cells and paste them."
DAMAGED = f"This workbook is damaged or incomplete. Open it in your spreadsheet. {SAVE_AS}"
# Tables copied from a chat or a README come wrapped in one.
CODE_FENCE = re.compile(r"\s*+```\w*(\n.*\n)```\s*+", re.DOTALL)
# Cells can hold line breaks, so a table can have several lines for each row.
MOST_LINES = 10 * MOST_ROWS
XML_ROOT = re.compile(r"\s*+<([\w:-]{2,}+)[^<>]*+>\s*+<")
WEB_PAGE_STARTS = ("<!doctype", "<html", "<table")
_OWN_SHAPES = (
    read_markdown_tables,
    read_field_list,
    read_name_runs,
    read_headed_cards,
    read_cards_with_options,
)


def read_workbook(data: bytes, encoding: str = "") -> Workbook:
    """Read a file by what it holds, whatever it is called."""
    check_upload_size(data)
    if data.startswith((ZIP_START, OLD_OFFICE_START)):
        return _read_binary(data)
    if kind := kind_by_start(data):
        raise _not_a_table(kind)
    return _read_text(*decode_text(data, encoding))


def read_pasted(text: str) -> Workbook:
    return read_workbook(pasted_as_file(text))


def _read_text(text: str, notices: tuple[str, ...]) -> Workbook:
    if fenced := CODE_FENCE.fullmatch(text):
        text = fenced[1]
    is_web_page = text.lstrip()[:9].lower().startswith(WEB_PAGE_STARTS)
    if kind := "a web page" if is_web_page else kind_of_text(text):
        raise _not_a_table(kind)
    if (root := XML_ROOT.match(text)) and text.rstrip().endswith(f"</{root[1]}>"):
        raise _not_a_table("XML")
    if sheets := read_records(text):
        return _workbook(sheets, notices)
    text = _without_empty_end(text)
    if text.count("\n") > MOST_LINES:
        raise Refusal(TOO_MANY_ROWS)
    return _workbook([_read_lines(text)], notices)


def _read_lines(text: str) -> Worksheet:
    table = read_delimited(text)
    # Within quotation marks, a cell's lines can look like anything.
    has_long_cells = table.width > 1 and any("\n" in "".join(row.cells) for row in table.rows)
    for read in () if has_long_cells else _OWN_SHAPES:
        if found := read(text):
            return found
    return read_list(text) if is_list(table) else read_unmarked_list(text, table) or table


def _without_empty_end(text: str) -> str:
    """A spreadsheet can export a million rows of nothing but commas."""
    filled = len(text.rstrip(" \n\t,;"))
    return text[:filled] + text[filled:].partition("\n")[0] if filled else ""


def _not_a_table(kind: str) -> Refusal:
    return Refusal(f"This is {kind}, which Designlab cannot read as a table. {SAVE_AS}")


def _read_binary(data: bytes) -> Workbook:
    try:
        read = _read_archive(data) if data.startswith(ZIP_START) else _read_old_excel(data)
    # A broken workbook fails in whichever way the part that is broken happens to.
    except (*DAMAGE, SyntaxError, ArithmeticError, AttributeError, LookupError, TypeError) as error:
        raise Refusal(DAMAGED) from error
    repairs: dict[str, str] = {}
    sheets = [_repaired(sheet, repairs) for sheet in read.sheets]
    return replace(_workbook(sheets, garbling_notices(repairs)), keywords=read.keywords)


def _read_old_excel(data: bytes) -> Workbook:
    from designlab.formats.spreadsheets.xls import read_xls

    return read_xls(data)


def _read_archive(data: bytes) -> Workbook:
    # openpyxl takes a quarter of a second to import, which only workbooks should pay.
    from designlab.formats.spreadsheets.xlsx import read_xlsx

    archive = open_archive(data, "A workbook")
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        return read_xlsx(data)
    if "mimetype" in names and b"opendocument.text" in archive.read("mimetype"):
        raise _not_a_table("an OpenDocument text")
    if "content.xml" in names:
        return Workbook(tuple(read_ods(archive.open("content.xml"))))
    raise _not_a_table(kind_of_archive(names))


def _repaired(sheet: Worksheet, repairs: dict[str, str]) -> Worksheet:
    def repair(cell: str) -> str:
        text, found = repair_garbling(cell.replace("\r\n", "\n").replace("\r", "\n"))
        repairs.update(found)
        return text

    rows = (replace(row, cells=tuple(map(repair, row.cells))) for row in sheet.rows)
    return replace(sheet, rows=tuple(rows))


def _workbook(sheets: list[Worksheet], notices: tuple[str, ...]) -> Workbook:
    filled = tuple(sheet for sheet in sheets if sheet.rows)
    if not filled:
        raise Refusal("There is nothing to read: every cell is empty.")
    return Workbook(filled, notices)
