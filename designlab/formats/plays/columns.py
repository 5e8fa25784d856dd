"""A play log's columns, given their roles: which seat or person each is about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from designlab.formats.mapping.header_words import plain, words
from designlab.formats.plays.cells import names_in
from designlab.formats.plays.headings import Heading, owner_in, read_heading
from designlab.formats.plays.log import measure_key
from designlab.formats.plays.roles import NAMING, OF_A_PLAYER
from designlab.formats.spreadsheets import HeadedRows, Row
from designlab.formats.spreadsheets.fillers import is_blank


class LogColumn(NamedTuple):
    place: int
    name: str
    role: str
    heading: Heading
    # From 1, if it is about one of the players on its row.
    seat: int = 0
    # If its header says who that is.
    person: str = ""
    # The key of the measure that it holds.
    measure: str = ""

    def text(self, row: Row) -> str:
        text = row.cells[self.place]
        return "" if is_blank(text) else text


@dataclass(frozen=True)
class LogLayout:
    columns: Sequence[LogColumn]
    rows: tuple[Row, ...]

    @cached_property
    def _by_role(self) -> dict[tuple[str, int], list[LogColumn]]:
        found: dict[tuple[str, int], list[LogColumn]] = {}
        for column in self.columns:
            found.setdefault((column.role, column.seat), []).append(column)
        return found

    @cached_property
    def seats(self) -> dict[int, list[LogColumn]]:
        numbers = sorted({column.seat for column in self.columns} - {0})
        return {seat: [c for c in self.columns if c.seat == seat] for seat in numbers}

    @cached_property
    def sides(self) -> set[str]:
        """The headers above names, if the winner is given as one of them: "White", "Eyrie"."""
        headers = {c.name for c in self.columns if c.role == "player" and not c.heading.meaning}
        winners = {plain(self.cell(row, "winner")) for row in self.rows}
        return headers if winners & set(map(plain, headers)) else set()

    def all(self, role: str, seat: int = 0) -> list[LogColumn]:
        return self._by_role.get((role, seat), [])

    def find(self, role: str, seat: int = 0) -> LogColumn | None:
        return next(iter(self.all(role, seat)), None)

    def cell(self, row: Row, role: str, seat: int = 0) -> str:
        column = self.find(role, seat)
        return column.text(row) if column else ""

    def said(self, rows: Sequence[Row], role: str) -> str:
        """What holds for a whole play may be written on any one of its rows."""
        return next(filter(None, (self.cell(row, role) for row in rows)), "")


def layout_of(table: HeadedRows, roles: Sequence[str]) -> LogLayout:
    columns = [
        LogColumn(place, name, role, read_heading(header))
        for place, (name, header, role) in enumerate(
            zip(table.columns, table.headers, roles, strict=True)
        )
    ]
    naming = [column for column in columns if column.role in NAMING]
    is_one_player = len(naming) == 1 and naming[0].role == "player" and not naming[0].heading.seat
    if not is_one_player:
        columns = _with_seats(columns, naming)
        if not naming:
            columns = _with_people(columns, people_named(table, roles))
    columns = [c._replace(measure=c.measure or measure_key(c.name)) for c in columns]
    return LogLayout(columns, table.rows)


def people_named(table: HeadedRows, roles: Sequence[str]) -> set[str]:
    places = [place for place, role in enumerate(roles) if role in ("players", "winner")]
    cells = {cell for place in places for cell in table.values(place)}
    return {plain(name) for cell in cells for name in names_in(cell)} - {"", "draw", "tie"}


def beside(header: str, owner: str) -> str:
    """The "boats" of "Ines boats", or nothing if the header is not that owner's."""
    parts, own = words(header), words(owner)
    if parts[: len(own)] == own:
        return " ".join(parts[len(own) :]).removeprefix("s ")
    return " ".join(parts[: -len(own)]) if parts[-len(own) :] == own else ""


def _with_seats(columns: list[LogColumn], naming: list[LogColumn]) -> list[LogColumn]:
    """By the number in a header, by a name column's header in it, or else in order."""
    numbers = [column.heading.seat for column in naming]
    if len(set(numbers) - {0}) < len(naming):
        numbers = list(range(1, len(naming) + 1))
    seats = {column.place: seat for column, seat in zip(naming, numbers, strict=True)}
    theirs = [column for column in columns if column.role in OF_A_PLAYER]
    measures = {}
    for column in theirs:
        if column.heading.seat:
            seats[column.place], measures[column.place] = column.heading.seat, column.heading.rest
        for named in naming:
            rest = beside(column.name, named.name)
            if not column.heading.seat and (rest or owner_in(column.heading) == plain(named.name)):
                seats[column.place], measures[column.place] = seats[named.place], rest

    def part(column: LogColumn) -> tuple[str, str]:
        what = measures.get(column.place) or column.heading.rest
        return column.role, measure_key(what) if column.role == "number" else ""

    alike = Counter(map(part, theirs))
    has_opponent = any(column.heading.meaning == "opponent" for column in naming)
    for column in theirs:
        # One "Scores" column holds everyone's. Beside an opponent, "Won" is said of the first.
        is_ones_own = alike[part(column)] > 1 or (has_opponent and column.role != "score")
        if column.place not in seats and is_ones_own:
            taken = {seats.get(other.place) for other in theirs if part(other) == part(column)}
            seats[column.place] = next((seat for seat in numbers if seat not in taken), 0)
            measures[column.place] = column.heading.rest
    return [
        c._replace(seat=seats.get(c.place, 0), measure=measure_key(measures.get(c.place, "")))
        for c in columns
    ]


def _with_people(columns: list[LogColumn], named: set[str]) -> list[LogColumn]:
    """Columns such as "Ines" and "Tomas score" are each about the person in the header."""
    free = [column for column in columns if column.role in OF_A_PLAYER and not column.seat]
    alike = Counter(column.role for column in free)
    people = {
        plain(owner): owner
        for column in free
        if column.role != "number" and (owner := column.heading.rest)
        if alike[column.role] > 1 or plain(owner) in named
    }
    first = max(column.seat for column in columns) + 1
    for seat, (key, person) in enumerate(people.items(), first):
        for column in free:
            rest = beside(column.name, person) if column.role == "number" else ""
            if rest or plain(column.heading.rest) == key:
                own = column._replace(seat=seat, person=person, measure=measure_key(rest))
                columns[column.place] = own
    return columns
