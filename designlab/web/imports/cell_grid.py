"""A file's own cells as the preview shows them, with a row of roles above each table."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from designlab import limits
from designlab.formats.mapping import LEAVE_OUT, MappedTable, TableShape
from designlab.formats.mapping.joining import TablePart
from designlab.formats.mapping.ranges import read_range, within
from designlab.formats.mapping.turning import turned
from designlab.formats.spreadsheets import Row
from designlab.formats.spreadsheets.sheets import column_letter
from designlab.playtests.testers.erased_names import ERASED

# Of the sheet's start and its end, and of each table.
FIRST_ROWS, LAST_ROWS, TABLE_ROWS = 8, 2, 6
TABLES_SHOWN = 12
CELL_CHARACTERS = 80


class RoleMenu(NamedTuple):
    place: int
    column: str
    role: str
    label: str
    # False where a table further up has the menu for this column.
    is_first: bool


class GridCell(NamedTuple):
    text: str
    # "header", "read" or "unread".
    use: str


class ShownRow(NamedTuple):
    label: str
    cells: list[GridCell]
    # How many rows before it are not shown.
    passed: int
    # One for each cell, if a table starts here.
    menus: list[RoleMenu | None]


def lines_of(shape: TableShape, *, in_range: bool = False) -> tuple[Row, ...]:
    """The sheet's rows or, if it is read sideways, its columns."""
    sheet = shape.sheet
    cells = within(sheet, read_range(shape.cell_range)) if in_range and shape.cell_range else sheet
    numbers = [row.number for row in sheet.rows[: limits.CARD_COLUMNS]]
    return (turned(cells, numbers) if shape.transposed else cells).rows


class CellGrid:
    def __init__(self, mapped: MappedTable, censor: Callable[[str], str]) -> None:
        """A row in which `censor` changes anything is not shown, unless it is a header."""
        self._mapped, self._shape, self._censor = mapped, mapped.shape, censor
        self._lines = lines_of(mapped.shape)
        self._parts = mapped.shape.parts
        self._with_menus: set[int] = set()
        self.rows = list(self._rows())
        # Columns that the rows above do not show, such as the tables' headings.
        self.more_menus = [
            menu
            for place in range(len(mapped.roles))
            if place not in self._with_menus and (menu := self._menu(place))
        ]

    @property
    def letters(self) -> list[str]:
        places = range(len(self._lines[0].cells))
        if self._shape.transposed:
            return [str(self._shape.sheet.rows[place].number) for place in places]
        return [column_letter(place) for place in places]

    @cached_property
    def role_groups(self) -> list[tuple[str, list[tuple[str, str]]]]:
        groups = groupby(self._mapped.offered, lambda role: role.group)
        return [(name, [(role.key, role.label) for role in roles]) for name, roles in groups]

    def texts(self, row: Row) -> list[str]:
        cells = [cell[: 2 * CELL_CHARACTERS] for cell in row.cells]
        texts = [self._censor(cell) for cell in cells]
        if texts != cells and not any(row.number in part.header_rows for part in self._parts):
            return [ERASED, *[""] * (len(cells) - 1)]
        return [t if len(t) <= CELL_CHARACTERS else t[: CELL_CHARACTERS - 1] + "…" for t in texts]

    def _rows(self) -> Iterator[ShownRow]:
        starts: dict[int, list[TablePart]] = {}
        for part in self._parts[:TABLES_SHOWN]:
            starts.setdefault(min(part.header_rows or part.rows, default=0), []).append(part)
        lines, last = self._lines, -1
        shown = {*range(FIRST_ROWS), *range(len(lines) - LAST_ROWS, len(lines))}
        for at, row in enumerate(lines):
            if row.number in starts:
                shown.update(
                    range(at - 2, at + len(starts[row.number][0].header_rows) + TABLE_ROWS)
                )
        # The first table's roles stand at the very top, above any title.
        starts[lines[0].number] = starts.pop(min(starts))
        for at in sorted(shown.intersection(range(len(lines)))):
            row = lines[at]
            label = (
                column_letter(row.number - 1) if self._shape.transposed else str(row.number or "")
            )
            menus = self._menus(starts[row.number], len(row.cells)) if row.number in starts else []
            yield ShownRow(label, self._cells(row), at - last - 1, menus)
            last = at

    def _cells(self, row: Row) -> list[GridCell]:
        uses: dict[int, str] = {}
        for part in () if row.number in self._mapped.unread_rows else self._parts:
            if row.number in (*part.header_rows, part.title) or row.number in part.rows:
                use = "read" if row.number in part.rows else "header"
                roles = self._mapped.roles
                uses |= {n: use for n, column in part.columns.items() if roles[column] != LEAVE_OUT}
        return [GridCell(text, uses.get(n, "unread")) for n, text in enumerate(self.texts(row))]

    def _menus(self, parts: Sequence[TablePart], width: int) -> list[RoleMenu | None]:
        columns = {place: column for part in parts for place, column in part.columns.items()}
        return [self._menu(columns[n]) if n in columns else None for n in range(width)]

    def _menu(self, place: int) -> RoleMenu | None:
        table, key = self._shape.table, self._mapped.roles[place]
        if not table.headers[place] and not any(row.cells[place] for row in table.rows):
            return None
        label = next((role.label for role in self._mapped.offered if role.key == key), key)
        menu = RoleMenu(place, table.columns[place], key, label, place not in self._with_menus)
        self._with_menus.add(place)
        return menu
