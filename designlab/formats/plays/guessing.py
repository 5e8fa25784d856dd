"""Filling in the roles that nobody has chosen for a play log's columns."""

from collections.abc import Mapping, Sequence

from designlab.formats.contact_details import private_columns
from designlab.formats.mapping import (
    LEAVE_OUT,
    TableShape,
)
from designlab.formats.plays.cells import (
    number_in,
    numbers_in,
)
from designlab.formats.plays.columns import LogColumn, LogLayout
from designlab.formats.plays.header_roles import role_by_header
from designlab.formats.plays.name_columns import find_names
from designlab.formats.plays.person_columns import find_attendance, find_owned, find_people
from designlab.formats.plays.result_columns import find_results
from designlab.formats.plays.role_guess import RoleGuess
from designlab.formats.plays.time_columns import ask_about_hours, find_date_parts
from designlab.formats.spreadsheets import HeadedRows, Row


def guess_roles(shape: TableShape, table: HeadedRows, chosen: Mapping[int, str]) -> RoleGuess:
    """Each step sees only the columns that those before it left unsettled."""
    guess = RoleGuess(shape, table, chosen)
    for place in guess.unsettled():
        guess.give(place, role_by_header(guess, place))
    find_date_parts(guess)
    find_names(guess)
    _find_numbering(guess)
    find_results(guess)
    find_attendance(guess)
    find_people(guess)
    find_owned(guess)
    ask_about_hours(guess)
    return guess


def _find_numbering(guess: RoleGuess) -> None:
    is_by_player = guess.has_player_rows
    for place in guess.unsettled("id"):
        is_per_row = len(set(guess.cells[place])) == len(guess.table.rows)
        is_needless = "play" in guess.roles or (is_by_player and is_per_row and _shares_days(guess))
        guess.give(place, LEAVE_OUT if is_needless else "play")
    if not is_by_player:
        return
    for place in guess.unsettled("table", "minutes"):
        if guess.headings[place].meaning == "table" or "minutes" not in guess.roles:
            guess.give(place, "table")
    # With a winner of its own, a round is a tournament's, and not part of a play.
    if guess.having("table") or (guess.having("won", "place") and "play" not in guess.roles):
        for place in guess.unsettled("round"):
            guess.give(place, "play")


def _shares_days(guess: RoleGuess) -> bool:
    """Whether rows may belong together, unlike those of a numbered list of solo plays."""
    days = [guess.cells[place] for place in guess.having("date")]
    return not days or len(set(days[0])) < len(guess.table.rows)


def own_role(column: LogColumn, layout: LogLayout, plays: Sequence[Sequence[Row]]) -> str:
    """For a column that the designer thought up, given each play's rows."""
    cells = [text for row in layout.rows if (text := column.text(row))]
    if cells and private_columns([(column.name, cells)]):
        return LEAVE_OUT
    if not (cells and column.measure):
        return "remark"
    if all(number_in(cell) is not None for cell in cells):
        return "number" if any(_are_each_ones(column, rows) for rows in plays) else "measure"
    are_lists = all(numbers_in(cell) for cell in cells) and not any("/" in cell for cell in cells)
    return "number" if are_lists and len(plays) == len(layout.rows) else "remark"


def _are_each_ones(column: LogColumn, rows: Sequence[Row]) -> bool:
    """A number about the whole play is on all of its rows, or else on the first."""
    first, *others = (number_in(column.text(row)) for row in rows)
    return any(number not in (first, None) for number in others)
