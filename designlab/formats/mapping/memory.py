"""Knowing a table again by its headers, and reading it as it was read before.

Headers can name testers, so only digests of them are kept.
"""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2s
from itertools import islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.mapped import MappedTable, find_column
from designlab.formats.mapping.ranges import CellRange, read_range
from designlab.formats.spreadsheets.sheets import Worksheet

SEARCHED_LINES = 60
# A column or two may come or go. These shares of the old and of the new headers must be the same.
OLD_SHARE, NEW_SHARE = 0.75, 0.6


class MappingMemory(Struct, frozen=True, omit_defaults=True):
    """Its lines are rows or, in a table that runs sideways, columns."""

    # The cells of the fullest header line, or of the first line if there is no header.
    headers: tuple[str, ...]
    line: int
    is_sideways: bool = False
    # Its columns are given by their digests.
    mapping: TableMapping = TableMapping()
    # The first cell of the line that followed the range, which ends wherever that is now.
    ends_before: str = ""
    # How many lines from there on start with that cell, since earlier ones may as well.
    namesakes: int = 0
    encoding: str = ""
    # The digest of its sheet's name.
    sheet: str = ""
    # One of `dates.ORDERS`, if that had to be said.
    dates: str = ""

    @property
    def key(self) -> str:
        return digest(" ".join(self.headers))


class HeaderMatch(NamedTuple):
    share: float
    memory: MappingMemory
    line: int
    headers: tuple[str, ...]


def digest(cell: str) -> str:
    text = " ".join(cell.casefold().split())
    return text and blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def memory_of(
    mapped: MappedTable, mapping: TableMapping, encoding: str = "", dates: str = ""
) -> MappingMemory:
    shape, table = mapped.shape, mapped.shape.table
    lines = dict(_lines(shape.sheet, shape.transposed))
    numbers = shape.header_rows or [min(shape.parts[0].rows, default=min(lines))]
    line = max(numbers, key=lambda number: sum(map(bool, lines[number])))
    ends_before, namesakes = "", 0
    if mapping.cell_range:
        area = _along_lines(read_range(mapping.cell_range), shape.transposed)
        after = [_start(cells) for n, cells in lines.items() if n > (area.bottom or n)]
        ends_before = next(iter(after), "")
        namesakes = after.count(ends_before)

    def key(column: str) -> str:
        return digest(table.columns[find_column(table, column)])

    kept = replace(
        mapping,
        roles={key(column): role for column, role in mapping.roles.items()},
        scales={key(column): ends for column, ends in mapping.scales.items()},
    )
    return MappingMemory(
        _digests(lines[line]),
        line,
        shape.transposed,
        kept,
        ends_before,
        namesakes,
        encoding,
        digest(shape.sheet.name),
        dates,
    )


def likest(memories: Sequence[MappingMemory], sheet: Worksheet) -> HeaderMatch | None:
    """Of those that fit alike, the first."""
    found, searched = [], {}
    for memory in memories:
        way = memory.is_sideways, SEARCHED_LINES * (10 if memory.mapping.cell_range else 1)
        if way not in searched:
            lines = islice(_lines(sheet, way[0]), way[1])
            searched[way] = [(number, _digests(cells)) for number, cells in lines]
        old = set(memory.headers) - {""}
        for number, headers in searched[way]:
            # Without a header it is known by its first line, which must still be that.
            if memory.mapping.header_rows == () and number != memory.line:
                continue
            new = set(headers) - {""}
            if len(old & new) >= max(OLD_SHARE * len(old), NEW_SHARE * len(new)):
                found.append(HeaderMatch(len(old & new) / len(old | new), memory, number, headers))
    return max(found, key=lambda likeness: likeness.share, default=None)


def recall(
    likeness: HeaderMatch | None,
    sheet: Worksheet,
    given: TableMapping,
    read: Callable[[TableMapping], MappedTable | None],
) -> TableMapping:
    """`given`, with its gaps filled by as much of the memory as still applies."""
    if not likeness or likeness.memory.mapping == TableMapping():
        return given
    old = likeness.memory.mapping
    outline = _outline(likeness, sheet).then(given.outline)
    try:
        if not (mapped := read(outline)):
            return given
        columns = {digest(column): column for column in mapped.shape.table.columns}
        offered = {role.key for role in mapped.offered}
        recalled = replace(
            outline,
            roles={columns[c]: r for c, r in old.roles.items() if c in columns and r in offered},
            scales={columns[c]: ends for c, ends in old.scales.items() if c in columns},
            play_mark=old.play_mark,
        )
        read(recalled)
    except Refusal:
        return given
    return recalled.then(given)


def _outline(likeness: HeaderMatch, sheet: Worksheet) -> TableMapping:
    """Moved by as much as the header has moved."""
    memory, shift = likeness.memory, likeness.line - likeness.memory.line
    old = TableMapping() if sheet.is_made_up else memory.mapping.outline
    rows = old.header_rows and tuple(number + shift for number in old.header_rows)
    return replace(old, header_rows=rows, cell_range=old.cell_range and _range(likeness, sheet))


def _range(likeness: HeaderMatch, sheet: Worksheet) -> str | None:
    """It never ends at a number, which would cut off what has been added since."""
    memory, sideways = likeness.memory, likeness.memory.is_sideways
    area = _along_lines(read_range(memory.mapping.cell_range or "A1"), sideways)
    # Columns that have come or gone may belong on either side of its edges.
    if likeness.headers != memory.headers and (area.left or area.right is not None):
        return None
    end = None
    if memory.ends_before:
        lines = (line for line in _lines(sheet, sideways) if line[0] > likeness.line)
        alike = [number for number, cells in lines if _start(cells) == memory.ends_before]
        if len(alike) < memory.namesakes:
            return None
        end = alike[-memory.namesakes]
    top = max(area.top + likeness.line - memory.line, 1)
    return str(_along_lines(area._replace(top=top, bottom=end and end - 1), sideways))


def _along_lines(area: CellRange, sideways: bool) -> CellRange:
    """Swaps rows and columns for a sideways table, and so also swaps them back."""
    if not sideways:
        return area
    right = None if area.bottom is None else area.bottom - 1
    return CellRange(
        area.top - 1, area.left + 1, right, None if area.right is None else area.right + 1
    )


def _lines(sheet: Worksheet, sideways: bool) -> Iterator[tuple[int, Sequence[str]]]:
    if not sideways:
        return ((row.number, row.cells) for row in sheet.rows)
    columns = enumerate(zip(*(row.cells for row in sheet.rows[:300]), strict=True), 1)
    return ((number, cells) for number, cells in columns if any(cells))


def _digests(cells: Sequence[str]) -> tuple[str, ...]:
    digests = [digest(cell) for cell in cells]
    while digests and not digests[-1]:
        digests.pop()
    return tuple(digests)


def _start(cells: Sequence[str]) -> str:
    return digest(next(filter(None, cells), ""))
