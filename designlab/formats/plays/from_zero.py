"""Logs that a program wrote, whose first seat is 0."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from designlab.formats.plays.cells import count_in, names_in
from designlab.formats.plays.columns import LogLayout
from designlab.formats.plays.headings import read_heading
from designlab.formats.spreadsheets import Row

FROM_ZERO = "The file counts seats from 0, so its seat 0 is seat 1 here."
_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d)")
_SEAT = re.compile(r"(?i)(?:player|seat|p)?[ _]?(\d\d?)")


def headers_from_one(headers: Sequence[str]) -> tuple[str, ...]:
    """ "p0_score, p1_score" become "p1_score, p2_score"."""
    moved = list(map(_next, headers))
    seats = [read_heading(header).seat for header in moved]
    if not any(seat == 1 and "0" in old for seat, old in zip(seats, headers, strict=True)):
        return tuple(headers)
    return tuple(new if seat else old for old, new, seat in zip(headers, moved, seats, strict=True))


def rows_from_one(layout: LogLayout, *, headers_moved: bool) -> tuple[Row, ...]:
    """For rows that are whole plays: with the winner's and the first player's seat from 1."""
    columns = [*layout.all("winner"), *layout.all("first")]
    said = {
        (at, column.place): int(found[1])
        for at, row in enumerate(layout.rows)
        for column in columns
        if (found := _SEAT.fullmatch(column.text(row))) and found[0] not in _names(layout, row)
    }
    # Where the last seat's own number wins too, 0 stands for nobody.
    fit = all(seat < _seats(layout, layout.rows[at]) > 1 for (at, _), seat in said.items())
    is_from_one = any(column.heading.seat for column in layout.columns)
    if not (headers_moved or (0 in said.values() and fit and not is_from_one)):
        return layout.rows
    rows = list(layout.rows)
    for at, place in said:
        cells = rows[at].cells
        seat = _next(cells[place].replace("_", " "))
        rows[at] = replace(rows[at], cells=(*cells[:place], seat, *cells[place + 1 :]))
    return tuple(rows)


def _next(text: str) -> str:
    return _NUMBER.sub(lambda number: str(int(number[0]) + 1), text, count=1)


def _names(layout: LogLayout, row: Row) -> list[str]:
    own = [layout.cell(row, "player", seat) for seat in layout.seats]
    return [*filter(None, own), *names_in(layout.cell(row, "players"))]


def _seats(layout: LogLayout, row: Row) -> int:
    scores = names_in(layout.cell(row, "score"))
    return count_in(layout.cell(row, "count")) or max(len(_names(layout, row)), len(scores))
