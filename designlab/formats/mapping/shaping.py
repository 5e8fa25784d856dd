"""From a sheet's cells to one table with a header, whatever shape it was kept in."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.mapping.blocks import CellBlock
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.found_tables import FoundTables
from designlab.formats.mapping.header_rows import HeaderParts
from designlab.formats.mapping.header_search import as_one_table, header_question
from designlab.formats.mapping.header_words import MeaningOf
from designlab.formats.mapping.joining import SECTION, JoinedTables, TablePart
from designlab.formats.mapping.questions import MappingAnswer, MappingQuestion
from designlab.formats.mapping.ranges import CellRange, read_range, within
from designlab.formats.mapping.turning import Orientation, guess_orientation, turned, without_titles
from designlab.formats.spreadsheets.headers import HeadedRows, headed_rows
from designlab.formats.spreadsheets.sheets import Row, Worksheet, quoted, rows_named, some_of

# A reader's own way to find the header rows' numbers. None leaves it to the usual guess.
HeaderFinder = Callable[[Worksheet], tuple[int, ...] | None]

WHICH_WAY = "Does the table run down, with its headers at the top, or sideways?"
_WAYS = (
    MappingAnswer("Down: the headers are at the top", TableMapping(transposed=False)),
    MappingAnswer("Sideways: the headers are at the left", TableMapping(transposed=True)),
)


class TableShape(Struct, frozen=True):
    # As it is in the file.
    sheet: Worksheet
    # Columns keep their places in the sheet. Those outside the range are there, but empty.
    table: HeadedRows
    # Each column's header from the top down, such as ("Cost", "Wood").
    header_parts: HeaderParts
    header_rows: tuple[int, ...]
    transposed: bool
    # Empty if it is the whole sheet.
    cell_range: str
    parts: tuple[TablePart, ...]
    questions: tuple[MappingQuestion, ...] = ()
    # Whether `TableMapping.other_tables` makes a difference.
    has_other_tables: bool = False

    @property
    def notices(self) -> tuple[str, ...]:
        return self.table.notices


def shape(
    sheet: Worksheet,
    mapping: TableMapping,
    meaning_of: MeaningOf,
    *,
    find_header: HeaderFinder = lambda _: None,
    repeats_are_tables: bool = False,
) -> TableShape:
    """`repeats_are_tables` reads "Name, Qty, Name, Qty" as two tables, and not as two seats."""
    notices: list[str] = []
    meaning_of = cache(meaning_of)
    area = read_range(mapping.cell_range) if mapping.cell_range else None
    cells = within(sheet, area) if area else sheet
    if not cells.rows:
        raise Refusal(f"There is nothing in the cells {area}.")
    way = _orientation(cells, mapping, meaning_of)
    questions = [] if way.is_sure else [_which_way(way)]
    if way.is_sideways:
        cells = _turned(cells, sheet, notices)
    header_rows = mapping.header_rows
    numbers = find_header(cells) if header_rows is None else header_rows
    whole = as_one_table(cells, numbers, meaning_of, is_turned=way.is_sideways)
    if numbers is None and (question := header_question(whole)):
        questions.append(question)
    found = FoundTables(whole, mapping, meaning_of, repeats_are_tables=repeats_are_tables)
    tables = found.read

    def in_file(block: CellBlock) -> CellRange:
        return _unturned(block.area, sheet) if way.is_sideways else block.area

    notices += _notices(tables, in_file)
    if found.apart:
        where = some_of([f"{in_file(block)} ({_start_of(block)})" for block in found.apart])
        notices.append(f"Left out, as cells that stand apart from the table: {where}.")
    if found.doubtful:
        questions.append(_which_table(tables.blocks[0], found.doubtful, in_file))
    sections = [SECTION] * tables.has_sections
    table = headed_rows((*tables.headers, *sections), tables.rows())
    return TableShape(
        sheet,
        replace(table, notices=(*notices, *table.notices)),
        (*tables.header_parts, *[(name,) for name in sections]),
        tuple(row.number for row in tables.blocks[0].header_rows),
        way.is_sideways,
        str(area or ""),
        tables.parts,
        tuple(questions),
        found.has_others,
    )


def _orientation(cells: Worksheet, mapping: TableMapping, meaning_of: MeaningOf) -> Orientation:
    if mapping.transposed is not None:
        return Orientation(mapping.transposed)
    # Whoever names the header's row has said that it is a row.
    if mapping.header_rows or cells.is_made_up:
        return Orientation(False)
    return guess_orientation(cells, meaning_of)


def _which_way(likelier: Orientation) -> MappingQuestion:
    return MappingQuestion("transposed", WHICH_WAY, _WAYS[::-1] if likelier.is_sideways else _WAYS)


def _turned(cells: Worksheet, sheet: Worksheet, notices: list[str]) -> Worksheet:
    rows = without_titles(cells.rows)
    notices.append(
        "The table was read sideways: row 1 is the file’s column A, row 2 is B, and so on."
    )
    if titles := cells.rows[: len(cells.rows) - len(rows)]:
        notices.append(f"What stands above the table was left out: {_texts(titles)}.")
    numbers = [row.number for row in sheet.rows if row.number <= rows[-1].number]
    return turned(replace(cells, rows=rows), numbers)


def _unturned(area: CellRange, sheet: Worksheet) -> CellRange:
    top, bottom = (sheet.rows[place or 0].number for place in (area.left, area.right))
    return CellRange(area.top - 1, top, (area.bottom or 1) - 1, bottom)


def _notices(tables: JoinedTables, in_file: Callable[[CellBlock], CellRange]) -> list[str]:
    notices, found = [], tables.blocks
    titles = {part.title for part in tables.parts}
    passed = {r.number: r for block in found for r in block.above if r.number not in titles}
    if passed:
        header = "the header" if len(found) == 1 else "the headers"
        notices.append(f"What stands above {header} was left out: {_texts([*passed.values()])}.")
    if len(header_rows := found[0].header_rows) > 1:
        notices.append(f"The header was read from {rows_named([r.number for r in header_rows])}.")
    if len(found) > 1:
        starts = some_of([str(in_file(block)._replace(right=None, bottom=None)) for block in found])
        notices.append(f"{len(found)} tables were read, each under its own header: at {starts}.")
    if tables.has_sections:
        notices.append(f"The heading above each table was kept, as the column {quoted(SECTION)}.")
    return notices


def _which_table(
    main: CellBlock, others: Sequence[CellBlock], in_file: Callable[[CellBlock], CellRange]
) -> MappingQuestion:
    them = "it" if len(others) == 1 else "them"
    answers = (
        MappingAnswer(f"Leave {them} out", TableMapping(other_tables=False)),
        MappingAnswer(f"Read {them} too", TableMapping(other_tables=True)),
        *(
            MappingAnswer(
                f"Read only {_start_of(b)}",
                TableMapping(tuple(row.number for row in b.header_rows), str(in_file(b))),
            )
            for b in others[:4]
        ),
    )
    where = some_of([f"{in_file(block)} ({_start_of(block)})" for block in others])
    text = f"Besides the table {_start_of(main)}, there is {where}. What should become of {them}?"
    return MappingQuestion("other_tables", text, answers)


def _start_of(block: CellBlock) -> str:
    return quoted(", ".join((*block.header_rows, *block.rows)[0].filled))


def _texts(rows: Sequence[Row]) -> str:
    return some_of([quoted(" ".join(row.filled)) for row in rows])
