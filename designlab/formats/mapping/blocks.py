"""Finding the tables that share a sheet, beside and under one another."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from designlab.formats.mapping.header_rows import HeaderParts, header_around, joined_headers
from designlab.formats.mapping.header_words import FAMILIAR, MeaningOf, plain
from designlab.formats.mapping.ranges import CellRange
from designlab.formats.spreadsheets.headers import NUMBER
from designlab.formats.spreadsheets.sheets import Row

# Enough rows to tell what a column holds.
SAMPLE = 200
_FIGURE = re.compile(r"[$€£]?[+-]?[\d.,]+ ?%?")
_WORDS = re.compile(r"\D*?(?:[^\W\d]{2}|[^\W\x00-\xff]|#)\D*+")


class CellBlock(Struct, frozen=True):
    """One table. Its rows and headers are as wide as the sheet, and empty beside it."""

    places: tuple[int, ...]
    header_rows: tuple[Row, ...]
    headers: tuple[str, ...]
    header_parts: HeaderParts
    rows: tuple[Row, ...]
    # Headings and remarks between it and the table above.
    above: tuple[Row, ...] = ()

    def values(self, place: int) -> list[str]:
        return [row.cells[place] for row in self.rows[:SAMPLE] if row.cells[place]]

    def holds_figures(self, place: int) -> bool:
        values = self.values(place)
        return sum(bool(_FIGURE.fullmatch(value)) for value in values) > 0.7 * len(values)

    @property
    def used(self) -> list[int]:
        return [n for n in self.places if self.headers[n] or any(r.cells[n] for r in self.rows)]

    @property
    def area(self) -> CellRange:
        used, rows = self.used or self.places, (*self.header_rows, *self.rows)
        return CellRange(used[0], rows[0].number, used[-1], rows[-1].number)


def headed(header: Sequence[Row], rows: Sequence[Row], meaning_of: MeaningOf) -> CellBlock:
    width = len((header or rows)[0].cells)
    headers, parts = joined_headers(header or [Row(0, ("",) * width)], meaning_of)
    return CellBlock(tuple(range(width)), tuple(header), headers, parts, tuple(rows))


def only(block: CellBlock, places: Sequence[int]) -> CellBlock:
    kept = set(places)

    def cut(cells: Sequence[str]) -> tuple[str, ...]:
        return tuple(cell if n in kept else "" for n, cell in enumerate(cells))

    def cut_rows(rows: Sequence[Row]) -> tuple[Row, ...]:
        return tuple(r for row in rows if any((r := replace(row, cells=cut(row.cells))).cells))

    header, rows, above = map(cut_rows, (block.header_rows, block.rows, block.above))
    parts = tuple(each if n in kept else () for n, each in enumerate(block.header_parts))
    return CellBlock(tuple(places), header, cut(block.headers), parts, rows, above)


def side_by_side(block: CellBlock, *, repeats_are_tables: bool) -> list[CellBlock]:
    """Split at empty columns and, if asked, wherever the whole header starts again."""
    used = set(block.used)
    runs = [list(run) for is_used, run in groupby(block.places, used.__contains__) if is_used]
    values = {place: block.values(place) for place in used}
    runs = [part for run in runs for part in _around_tally(run, block, values)]
    if repeats_are_tables:
        runs = [part for run in runs for part in _periods(run, block.headers)]
    return [only(block, run) for run in runs] if len(runs) > 1 else [block]


def _around_tally(
    run: list[int], block: CellBlock, values: dict[int, list[str]]
) -> list[list[int]]:
    """With no gap before it, a tally is told by naming each of a column's values just once."""
    for at, (place, figures) in enumerate(pairwise(run)):
        labels = values[place]
        is_at_the_top = all(row.cells[place] for row in block.rows[: len(labels)])
        if (
            1 < len(labels) == len(set(labels))
            and is_at_the_top
            and len(values[figures]) == len(labels)
            and block.holds_figures(figures)
            and not block.holds_figures(place)
            and any(len(v) > len(labels) and set(v) == set(labels) for v in values.values())
        ):
            end = next(
                (n for n in range(at, len(run)) if len(values[run[n]]) > len(labels)), len(run)
            )
            return [part for part in (run[:at], run[at:end], run[end:]) if part]
    return [run]


def _periods(run: list[int], headers: Sequence[str]) -> list[list[int]]:
    names = [headers[place] for place in run]
    for size in range(2, len(run) // 2 + 1):
        if all(names) and names == names[:size] * (len(run) // size):
            return [run[start : start + size] for start in range(0, len(run), size)]
    return [run]


def under_its_own_header(side: CellBlock, meaning_of: MeaningOf) -> CellBlock | None:
    """For cells beside a table, if their header stands further down than that table's."""
    if sum(map(bool, side.headers)) > 1:
        return None
    for at, row in enumerate(side.rows[:-1][:3]):
        cells = row.filled
        if any(map(NUMBER.fullmatch, cells)):
            break
        is_full = len(cells) == len(side.used) > 1
        if is_full and any(meaning_of(cell) not in ("", FAMILIAR) for cell in cells):
            table = headed([row], side.rows[at + 1 :], meaning_of)
            return replace(table, places=side.places, above=(*side.header_rows, *side.rows[:at]))
    return None


def is_tally(block: CellBlock, main: CellBlock) -> bool:
    """Labels with figures, which sum the table up and are no part of its rows."""
    used = block.used
    if not block.rows or len(used) < 2 or not all(map(block.holds_figures, used[1:])):
        return False
    labels = block.values(used[0])
    if block.holds_figures(used[0]) or len(set(labels)) < len(labels):
        return False
    columns = (main.values(place) for place in main.used)
    if any(
        len(set(labels) & set(values)) * 2 >= len(labels) and len(set(values)) < len(values)
        for values in columns
    ):
        return True
    return any(re.match(r"(?i)total|sum\b|average|mean\b|median", label) for label in labels)


def stands_apart(block: CellBlock, main: CellBlock) -> bool:
    """Whether cells beyond an empty column are something else than more of the table's columns."""
    ours, theirs = ({row.number for row in each.rows} for each in (main, block))
    if not theirs or is_tally(block, main):
        return bool(theirs)
    if len(block.used) < 2:
        return len(theirs - ours) > len(theirs) / 2
    is_unheaded = any(main.headers) and not all(block.headers[n] for n in block.used)
    is_at_the_top = max(theirs) - min(theirs) < len(theirs) + 1 and len(theirs) <= len(ours) / 2
    labels_figures = not block.holds_figures(block.used[0]) and block.holds_figures(block.used[-1])
    return len(theirs - ours) > len(theirs) / 2 or (
        (is_unheaded and (labels_figures or is_at_the_top)) or (is_at_the_top and labels_figures)
    )


def stacked(block: CellBlock, meaning_of: MeaningOf) -> list[CellBlock]:
    """Split wherever another header stands among the rows."""
    rows, tables, start = block.rows, [block], 0
    for at in _header_places(block, meaning_of):
        if at < start:
            continue
        header: Sequence[Row] = header_around(rows, at, meaning_of)
        header = header if at > start else [row for row in header if row.number >= rows[at].number]
        top = at - (header[0] is not rows[at])
        end = _end_of_table(rows, start, top, are_titled=bool(block.above))
        tables[-1] = replace(tables[-1], rows=rows[start:end])
        start = top + len(header)
        table = headed(header, (), meaning_of)
        tables.append(replace(table, places=block.places, above=rows[end:top]))
    tables[-1] = replace(tables[-1], rows=rows[start:])
    return tables


def _end_of_table(rows: Sequence[Row], start: int, next_header: int, *, are_titled: bool) -> int:
    """Lone cells between a gap and the next header are its headings."""
    end = at = next_header
    while at > start and len(rows[at - 1].filled) == 1:
        at -= 1
        is_title = rows[at].filled[0].startswith("#") or (are_titled and end == next_header)
        if is_title or rows[at].number > rows[at - 1].number + 1:
            end = at
    return end


def _header_places(block: CellBlock, meaning_of: MeaningOf) -> Iterator[int]:
    rows = block.rows
    if any(row.is_header for row in block.header_rows):
        yield from (at for at, row in enumerate(rows) if row.is_header)
        return
    if not any(block.headers):
        return
    first_gap = next((n for n in range(1, len(rows)) if rows[n].number > rows[n - 1].number + 1), 0)
    top = replace(block, rows=rows[: first_gap or SAMPLE])
    figures = [n for n in block.places if top.holds_figures(n) or _starts_with_figures(top, n)]
    spelt, is_set_off = {header.casefold() for header in block.headers if header}, False
    for at in range(1, len(rows) - 1):
        row, cells = rows[at], rows[at].filled
        follows_title = (is_set_off or bool(block.above)) and len(rows[at - 1].filled) == 1
        is_set_off = follows_title or row.number > rows[at - 1].number + 1
        if len(cells) < 2 or any(map(NUMBER.fullmatch, cells)):
            continue
        if all(cell in ("", above) for cell, above in zip(row.cells, block.headers, strict=True)):
            # A header that is only repeated, as on each printed page, starts nothing.
            if follows_title:
                yield at
            continue
        same = sum(cell.casefold() in spelt for cell in cells)
        # Words where the first table has figures, with figures under them again.
        displaced = [row.cells[n] for n in figures if row.cells[n]]
        displaces = all(map(_WORDS.fullmatch, displaced)) * len(displaced)
        displaces *= any(map(NUMBER.fullmatch, rows[at + 1].cells))
        if not (same or displaces) or any(_is_prose(c) for c in cells if c not in block.headers):
            continue
        familiar = len({plain(c) for c in cells if c.casefold() in spelt or meaning_of(c)})
        is_familiar = familiar > 1 and 2 * familiar >= len(cells)
        if is_set_off:
            is_plain = is_familiar and (same or familiar == len(cells))
            if is_plain or (displaces and same + displaces > 1):
                yield at
        elif is_familiar and (same > 1 or (displaces and familiar == len(cells))):
            yield at


def _starts_with_figures(block: CellBlock, place: int) -> bool:
    return bool(block.rows and NUMBER.fullmatch(block.rows[0].cells[place]))


def _is_prose(cell: str) -> bool:
    return len(cell) > 40 or (cell.endswith(".") and len(cell) > 4)
