"""From a sheet's cells to one table with a header, whatever shape it was kept in."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.mapping import blocks
from designlab.formats.mapping.blocks import CellBlock
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.header_rows import HeaderParts, header_around
from designlab.formats.mapping.header_words import MeaningOf
from designlab.formats.mapping.joining import SECTION, JoinedTables, TablePart, title_row
from designlab.formats.mapping.questions import MappingAnswer, MappingQuestion
from designlab.formats.mapping.ranges import CellRange, read_range, within
from designlab.formats.mapping.turning import Orientation, guess_orientation, turned, without_titles
from designlab.formats.spreadsheets.headers import HeadedRows, guess_header_row, headed_rows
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
    area = read_range(mapping.cell_range) if mapping.cell_range else None
    cells = within(sheet, area) if area else sheet
    if not cells.rows:
        raise Refusal(f"There is nothing in the cells {area}.")
    way = _orientation(cells, mapping, meaning_of)
    questions = [] if way.is_sure else [_which_way(way)]
    if way.is_sideways:
        cells = _turned(cells, sheet, notices)
    header_rows = mapping.header_rows
    whole = _whole(cells, find_header(cells) if header_rows is None else header_rows, meaning_of)
    # A range says what belongs to the table, so nothing inside it is left out.
    tables, apart, doubtful = _tables(whole, meaning_of, repeats_are_tables, takes_all=bool(area))
    first = tables.blocks[0]

    def in_file(block: CellBlock) -> CellRange:
        return _unturned(block.area, sheet) if way.is_sideways else block.area

    notices += _notices(whole, tables)
    if apart:
        where = some_of([f"{in_file(block)} ({_start_of(block)})" for block in apart])
        notices.append(f"Left out, as cells that stand apart from the table: {where}.")
    if doubtful:
        questions.append(_which_table([first, *doubtful], in_file))
    sections = [SECTION] * tables.has_sections
    table = headed_rows((*tables.headers, *sections), tables.rows())
    return TableShape(
        sheet,
        replace(table, notices=(*notices, *table.notices)),
        (*tables.header_parts, *[(name,) for name in sections]),
        tuple(row.number for row in whole.header_rows),
        way.is_sideways,
        str(area or ""),
        tables.parts,
        tuple(questions),
    )


def _orientation(cells: Worksheet, mapping: TableMapping, meaning_of: MeaningOf) -> Orientation:
    if mapping.transposed is not None:
        return Orientation(mapping.transposed)
    # Whoever names the header's row has said that it is a row. Row 0 is made up for a list.
    if mapping.header_rows or cells.rows[0].number == 0:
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


def _whole(cells: Worksheet, numbers: Sequence[int] | None, meaning_of: MeaningOf) -> CellBlock:
    """All the cells as one table."""
    rows = cells.rows
    header: Sequence[Row] = ()
    if numbers is not None:
        header = [row for row in rows if row.number in numbers]
        if missing := sorted(set(numbers) - {row.number for row in header}):
            raise Refusal(
                f"Row {missing[0]} is empty or outside the range, so it cannot be the header."
            )
    elif (found := guess_header_row(cells, lambda cell: bool(meaning_of(cell)))) is not None:
        header = header_around(rows, [row.number for row in rows].index(found), meaning_of)
    end = header[-1].number if header else -1
    above = tuple(row for row in rows if row.number < end and row not in header)
    whole = blocks.headed(header, [row for row in rows if row.number > end], meaning_of)
    return replace(whole, above=above)


def _tables(
    whole: CellBlock, meaning_of: MeaningOf, repeats_are_tables: bool, *, takes_all: bool
) -> tuple[JoinedTables, list[CellBlock], list[CellBlock]]:
    """The tables that are read, the blocks that are not, and those that may be either."""
    sides = blocks.side_by_side(whole, repeats_are_tables=repeats_are_tables)
    main = max(sides, key=lambda side: _weight(side, meaning_of))
    alike = JoinedTables(main, meaning_of)
    twins = [side for side in sides if side is main or alike.repeats_subject(side)]
    others = [side for side in sides if not any(side is twin for twin in twins)]
    apart = [] if takes_all else [side for side in others if blocks.stands_apart(side, main)]
    if elsewhere := {place for side in (*twins[1:], *apart) for place in side.places}:
        whole = blocks.only(whole, [place for place in whole.places if place not in elsewhere])
    first, *more = (t for side in (whole, *twins[1:]) for t in blocks.stacked(side, meaning_of))
    tables, doubtful = JoinedTables(first, meaning_of), []
    for block in more:
        if takes_all or (tables.fits(block) and not _sums_up(block, first, tables)):
            tables.add(block)
        else:
            (apart if blocks.is_tally(block, first) else doubtful).append(block)
    return tables, apart, doubtful


def _sums_up(block: CellBlock, first: CellBlock, tables: JoinedTables) -> bool:
    return blocks.is_tally(block, first) and not tables.repeats_subject(block)


def _weight(block: CellBlock, meaning_of: MeaningOf) -> tuple[int, int]:
    familiar = sum(bool(meaning_of(block.headers[place])) for place in block.places)
    return min(familiar, 1), sum(len(row.filled) for row in block.rows)


def _notices(whole: CellBlock, tables: JoinedTables) -> list[str]:
    notices = []
    titles = {r.number for b in tables.blocks if tables.has_sections and (r := title_row(b))}
    if above := [row for row in whole.above if row.number not in titles]:
        notices.append(f"What stands above the header was left out: {_texts(above)}.")
    if len(whole.header_rows) > 1:
        rows = rows_named([row.number for row in whole.header_rows])
        notices.append(f"The header was read from {rows}.")
    if len(found := tables.blocks) > 1:
        starts = some_of([str(block.area._replace(right=None, bottom=None)) for block in found])
        notices.append(f"{len(found)} tables were read, each under its own header: at {starts}.")
    if tables.has_sections:
        notices.append(f"The heading above each table was kept, as the column {quoted(SECTION)}.")
    if between := [
        row
        for b in found[1:]
        for row in b.above
        if row.number not in titles and row.number > whole.area.top
    ]:
        notices.append(f"What stands between the tables was left out: {_texts(between)}.")
    return notices


def _which_table(
    found: Sequence[CellBlock], in_file: Callable[[CellBlock], CellRange]
) -> MappingQuestion:
    answers = [
        MappingAnswer(f"Only {_start_of(block)}", TableMapping(cell_range=str(in_file(block))))
        for block in found[:6]
    ]
    every = MappingAnswer("All of them", TableMapping(cell_range=str(CellRange())))
    where = some_of([str(in_file(block)) for block in found])
    text = f"There are tables with different headers, at {where}. Which should be read?"
    return MappingQuestion("cell_range", text, (*answers, every))


def _start_of(block: CellBlock) -> str:
    return quoted(", ".join((*block.header_rows, *block.rows)[0].filled))


def _texts(rows: Sequence[Row]) -> str:
    return some_of([quoted(" ".join(row.filled)) for row in rows])
