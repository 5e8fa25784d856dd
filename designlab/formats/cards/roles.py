"""Which columns hold the names and the quantities, in each of a sheet's tables."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.cards.choices import KEPT, NAME, NO_COLUMN, QUANTITY, ROLES, SheetChoices
from designlab.formats.cards.columns import Guess, guess_name_column, guess_quantity_column
from designlab.formats.mapping import LEAVE_OUT, MappingQuestion, TableShape, chosen_roles
from designlab.formats.mapping.mapped import find_column
from designlab.formats.spreadsheets import HeadedRows, Row


class CardColumns:
    def __init__(self, shape: TableShape, chosen: SheetChoices) -> None:
        self._table = table = shape.table
        _check_apart(table, chosen)
        said = chosen_roles(table, chosen.whole_mapping, ROLES)
        if chosen.quantity_column == NO_COLUMN:
            said = {place: KEPT if role == QUANTITY else role for place, role in said.items()}
        self._said = said
        self._found: dict[str, list[int]] = {NAME: [], QUANTITY: []}
        self.notices: list[str] = []
        self.questions: list[MappingQuestion] = []
        for part, places in _parts(shape):
            name = self._find(NAME, places, partial(guess_name_column, part))
            if chosen.quantity_column != NO_COLUMN:
                self._find(QUANTITY, places, partial(guess_quantity_column, part, name))
        if not self._found[QUANTITY] and chosen.quantity_column != NO_COLUMN:
            self.notices.append("No column was read as quantities, so each card counts once.")
        self.name = next(iter(self._found[NAME]), 0)
        self.quantity = next(iter(self._found[QUANTITY]), None)
        self.roles = tuple(map(self._role, range(len(table.columns))))

    def _find(
        self, role: str, places: Collection[int], guess: Callable[[list[int]], Guess]
    ) -> int | None:
        said = [place for place, its in self._said.items() if its == role and place in places]
        known = [*said[-1:], *(place for place in self._found[role] if place in places)]
        if known:
            column: int | None = known[0]
        else:
            column, notice, question = guess([n for n in places if n not in self._said])
            self.notices += [notice] if notice else []
            self.questions += [question] if question else []
        if column is not None and column not in self._found[role]:
            self._found[role].append(column)
        return column

    def _role(self, place: int) -> str:
        for role, places in self._found.items():
            if place in places:
                return role
        is_used = self._table.headers[place] or self._table.values(place)
        return KEPT if is_used and self._said.get(place) != LEAVE_OUT else LEAVE_OUT

    @property
    def table(self) -> HeadedRows:
        """With all the names in one column, all the quantities in another, and nothing unwanted."""
        moved = {other: places[0] for places in self._found.values() for other in places[1:]}
        gone = {*moved, *(place for place, role in self._said.items() if role == LEAVE_OUT)}
        if not gone:
            return self._table

        def tidied(cells: tuple[str, ...]) -> tuple[str, ...]:
            left = ["" if place in gone else cell for place, cell in enumerate(cells)]
            for other, first in moved.items():
                left[first] = left[first] or cells[other]
            return tuple(left)

        rows = (Row(row.number, tidied(row.cells)) for row in self._table.rows)
        filled = tuple(row for row in rows if any(row.cells))
        return replace(self._table, headers=tidied(self._table.headers), rows=filled)


def _check_apart(table: HeadedRows, chosen: SheetChoices) -> None:
    name, quantity = chosen.name_column, chosen.quantity_column
    if name and quantity and find_column(table, name) == find_column(table, quantity):
        raise Refusal("The names and the quantities cannot come from the same column.")


def _parts(shape: TableShape) -> Iterator[tuple[HeadedRows, list[int]]]:
    """Each table's rows, with the columns that it has."""
    start = 0
    shared = set(range(len(shape.table.columns))).difference(
        *(p.columns.values() for p in shape.parts)
    )
    for part in shape.parts:
        rows = shape.table.rows[start : start + len(part.rows)]
        start += len(rows)
        yield replace(shape.table, rows=rows), sorted({*part.columns.values(), *shared})
