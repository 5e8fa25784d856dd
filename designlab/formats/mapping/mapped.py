"""What every reader tells of how it read a table, for the designer to check and correct."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from designlab.errors import Refusal
from designlab.formats.mapping.choices import ScaleEnds, TableMapping
from designlab.formats.mapping.questions import MappingQuestion
from designlab.formats.mapping.shaping import TableShape
from designlab.formats.spreadsheets.headers import HeadedRows
from designlab.formats.spreadsheets.sheets import column_letter, quoted, some_of


class ColumnRole(NamedTuple):
    # As a command takes it, in --role COLUMN=KEY. It is stored, so it names nobody.
    key: str
    label: str
    # Giving it to one column takes it from any other.
    is_single: bool = False
    # A heading for it in the menu.
    group: str = ""


class MappedTable(Struct, frozen=True):
    """While it has questions, all else follows the likeliest answers."""

    shape: TableShape
    # The key of each column's role.
    roles: tuple[str, ...]
    offered: tuple[ColumnRole, ...]
    # By column, for those that hold ratings. None where the scale is not known.
    scales: dict[int, ScaleEnds | None] = {}
    play_mark: str = ""
    # Each value of `TableMapping.play_mark` with its label. Empty where a row is a whole play.
    play_marks: tuple[tuple[str, str], ...] = ()
    asked: tuple[MappingQuestion, ...] = ()
    # The numbers of the table's rows that the reader left out, such as totals.
    unread_rows: frozenset[int] = frozenset()

    @property
    def questions(self) -> tuple[MappingQuestion, ...]:
        """The shape is settled first, since the rest depends on it."""
        return self.shape.questions[:1] or self.asked


def find_column(table: HeadedRows, wanted: str) -> int:
    """The column with this header, letter or number."""
    places = range(len(table.columns))
    for names in (
        table.columns,
        [name.casefold() for name in table.columns],
        [column_letter(place).casefold() for place in places],
        [str(place + 1) for place in places],
    ):
        for spelling in (wanted, wanted.strip().casefold()):
            if spelling in names:
                return names.index(spelling)
    known = some_of([quoted(name) for name in table.columns], most=20)
    raise Refusal(f"There is no column {quoted(wanted)}. The columns are {known}.")


def chosen_roles(
    table: HeadedRows, mapping: TableMapping, offered: Sequence[ColumnRole]
) -> dict[int, str]:
    """By column. A reader guesses the others, and gives them no single role that is taken."""
    by_key = {role.key: role for role in offered}
    chosen: dict[int, str] = {}
    for column, key in mapping.roles.items():
        if not (role := by_key.get(key.strip().casefold()) or by_key.get(key)):
            known = some_of(list(by_key), most=60)
            raise Refusal(f"There is no role {quoted(key)}. The roles are {known}.")
        if role.is_single:
            chosen = {place: other for place, other in chosen.items() if other != role.key}
        chosen[find_column(table, column)] = role.key
    return chosen


def chosen_scales(table: HeadedRows, mapping: TableMapping) -> dict[int, ScaleEnds]:
    return {find_column(table, column): ends for column, ends in mapping.scales.items()}
