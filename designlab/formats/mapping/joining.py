"""Putting several tables' rows under one set of columns."""

from collections.abc import Sequence
from itertools import repeat

from msgspec import Struct

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.mapping.blocks import CellBlock
from designlab.formats.mapping.header_words import FAMILIAR, MeaningOf, plain
from designlab.formats.spreadsheets.sheets import TOO_MANY_COLUMNS, Allowance, Row

SECTION = "Section"


class TablePart(Struct, frozen=True):
    """Where one of a sheet's tables stands, and which column each of its own became."""

    header_rows: tuple[int, ...]
    rows: frozenset[int]
    columns: dict[int, int]
    # The row of its heading, if that was kept.
    title: int | None = None


class JoinedTables:
    """The first table keeps its places. Columns that it lacks are added at the right."""

    def __init__(self, first: CellBlock, meaning_of: MeaningOf) -> None:
        self._meaning_of, self._first = meaning_of, first
        self.headers, self.header_parts = list(first.headers), list(first.header_parts)
        self._members = [(first, {place: place for place in first.places})]
        worded = [place for place in first.used if not first.holds_figures(place)]
        telling = [place for place in worded if self._meaning(first.headers[place])]
        # The column that says what a row is about.
        self._subject = next(iter(telling or worded or first.used), 0)

    def _meaning(self, header: str) -> str:
        return "" if (meaning := self._meaning_of(header)) == FAMILIAR else meaning

    def _matches(self, block: CellBlock) -> dict[int, int]:
        found: dict[int, int] = {}
        for key in (plain, self._meaning):
            free: dict[str, list[int]] = {}
            for column, header in enumerate(self.headers):
                if header and column not in found.values():
                    free.setdefault(key(header), []).append(column)
            for place in block.places:
                if place not in found and (text := key(block.headers[place])) and free.get(text):
                    found[place] = free[text].pop(0)
        # "Tool, Count" and "Event, Count" are each headed by what they list.
        lead = next((n for n in block.used if not block.holds_figures(n)), None)
        if found and lead is not None and lead not in found and self._subject not in found.values():
            found[lead] = self._subject
        return found

    def fits(self, block: CellBlock) -> bool:
        return self._subject in self._matches(block).values()

    def repeats_subject(self, block: CellBlock) -> bool:
        """Whether it is more of the same, even where it stands beside the first."""
        subject = self.headers[self._subject]
        meaning, matches = self._meaning(subject), self._matches(block)
        return len(matches) * 2 > len(block.used) > 1 and any(
            column == self._subject
            and (
                len(matches) > 2
                or (meaning and self._meaning(block.headers[place]) == meaning)
                or block.headers[place] == subject
            )
            for place, column in matches.items()
        )

    def add(self, block: CellBlock) -> None:
        columns = self._matches(block)
        for place in block.used:
            if place not in columns:
                columns[place] = len(self.headers)
                self.headers.append(block.headers[place])
                self.header_parts.append(block.header_parts[place])
        if len(self.headers) > limits.CARD_COLUMNS:
            raise Refusal(TOO_MANY_COLUMNS)
        self._members.append((block, columns))

    @property
    def blocks(self) -> list[CellBlock]:
        return [block for block, _ in self._members]

    @property
    def parts(self) -> tuple[TablePart, ...]:
        titles = map(title_row, self.blocks) if self.has_sections else repeat(None)
        return tuple(
            TablePart(
                _numbers(block.header_rows),
                frozenset(_numbers(block.rows)),
                columns,
                title.number if title else None,
            )
            for (block, columns), title in zip(self._members, titles, strict=False)
        )

    @property
    def has_sections(self) -> bool:
        """Whether the tables' headings tell their rows apart, and so are kept as a column."""
        return len({title_of(block) for block in self.blocks}) > 1 and all(
            map(title_of, self.blocks[1:])
        )

    def rows(self) -> tuple[Row, ...]:
        if len(self._members) == 1:
            return self._first.rows
        Allowance().spend(len(self.headers) * sum(len(block.rows) for block in self.blocks))
        rows, has_sections = [], self.has_sections
        for block, columns in self._members:
            section = [title_of(block)] * has_sections
            for row in block.rows:
                cells = [""] * len(self.headers)
                for place, column in columns.items():
                    cells[column] = row.cells[place]
                dates = {columns[n]: date for n, date in row.dates.items() if n in columns}
                # A lone cell must stay one, to be told as a heading or a note.
                last = section if len(row.filled) > 1 else [""] * has_sections
                rows.append(Row(row.number, (*cells, *last), dates))
        return tuple(rows)


def title_row(block: CellBlock) -> Row | None:
    """The nearest heading above it. A sentence is none."""
    lone = [row for row in block.above if len(row.filled) == 1]
    marked = [row for row in lone if row.filled[0].startswith("#")]
    short = [row for row in lone if len(row.filled[0]) <= 60 and row.filled[0][-1] not in ".!"]
    return next(reversed(marked or short), None)


def title_of(block: CellBlock) -> str:
    return row.filled[0].strip("#*_=: ") if (row := title_row(block)) else ""


def _numbers(rows: Sequence[Row]) -> tuple[int, ...]:
    return tuple(row.number for row in rows)
