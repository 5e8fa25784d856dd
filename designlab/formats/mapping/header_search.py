"""Finding the rows that head a sheet's first table, and what to ask where that is in doubt."""

from collections.abc import Sequence

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.mapping.blocks import CellBlock, headed
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.header_rows import header_around
from designlab.formats.mapping.header_words import MeaningOf
from designlab.formats.mapping.questions import MappingAnswer, MappingQuestion
from designlab.formats.spreadsheets.fillers import holds_only_units, is_blank
from designlab.formats.spreadsheets.headers import NUMBER, guess_header_row
from designlab.formats.spreadsheets.sheets import Row, Worksheet, quoted


def as_one_table(
    cells: Worksheet, numbers: Sequence[int] | None, meaning_of: MeaningOf, *, is_turned: bool
) -> CellBlock:
    """Under the header rows with these numbers, or else under those that are guessed."""
    rows = cells.rows
    header = _guess(cells, meaning_of) if numbers is None else _numbered(rows, numbers)
    others = [row for row in rows if row not in header]
    if is_turned and header and header[-1] is rows[-1]:
        # The headers stand at the right of a table that runs sideways.
        return headed(header, others, meaning_of)
    end = header[-1].number if header else -1
    whole = headed(header, [row for row in others if row.number > end], meaning_of)
    return replace(whole, above=tuple(row for row in others if row.number < end))


def _numbered(rows: Sequence[Row], numbers: Sequence[int]) -> Sequence[Row]:
    header = [row for row in rows if row.number in numbers]
    if missing := sorted(set(numbers) - {row.number for row in header}):
        raise Refusal(
            f"Row {missing[0]} is empty or outside the range, so it cannot be the header."
        )
    return header


def _guess(cells: Worksheet, meaning_of: MeaningOf) -> Sequence[Row]:
    rows = cells.rows
    if marked := [row for row in rows if row.is_header]:
        return marked[:1]
    if (found := guess_header_row(cells, lambda cell: bool(meaning_of(cell)))) is None:
        return ()
    at = [row.number for row in rows].index(found)
    first = next((n for n in range(at - 1) if _heads_a_table(rows, n, meaning_of)), at)
    return header_around(rows, first, meaning_of)


def _heads_a_table(rows: Sequence[Row], at: int, meaning_of: MeaningOf) -> bool:
    """For a row above a more familiar header, which may only be that of a second table."""
    cells, below = rows[at].filled, rows[at + 1].filled
    are_words = len(cells) > 1 and not any(map(NUMBER.fullmatch, cells))
    has_rows = len(below) > 1 and any(map(NUMBER.fullmatch, below))
    return are_words and has_rows and any(map(meaning_of, cells[1:]))


def header_question(whole: CellBlock) -> MappingQuestion | None:
    return (_about_rows_above(whole) or _about_row_below(whole)) if whole.header_rows else None


def _about_rows_above(whole: CellBlock) -> MappingQuestion | None:
    """Titles are left out without asking, but not rows that are as full as the table's."""
    width = max(sum(map(bool, whole.headers)), 3)
    full = [row for row in whole.above if len(row.filled) >= 0.75 * width]
    if len(full) < 3:
        return None
    answers = (
        *(
            _answer(f"Row {rows[0].number}: {quoted(', '.join(rows[0].filled))}", rows)
            for rows in (whole.header_rows, full[:1])
        ),
        _answer("There is none", ()),
    )
    text = "Which row is the header? What stands above it is left out."
    return MappingQuestion("header_rows", text, answers)


def _about_row_below(whole: CellBlock) -> MappingQuestion | None:
    """A few words where the rows under it have figures, and nothing where they have words."""
    row = next((row for row in whole.rows[:3] if not holds_only_units(row)), None)
    if not row or row.number > whole.header_rows[-1].number + 2:
        return None
    below = replace(whole, rows=whole.rows[whole.rows.index(row) + 1 :])
    words = [n for n, cell in enumerate(row.cells) if not is_blank(cell)]
    if not (len(words) > 1 and all(below.holds_figures(n) for n in words)):
        return None
    text = "".join(row.cells[n] for n in words)
    are_units = text.isascii() and len(text) <= 2 * len(words)
    if are_units or any(map(str.isdigit, text)):
        return None
    answers = (_answer("Yes", (*whole.header_rows, row)), _answer("No", whole.header_rows))
    asked = f"Is row {row.number} ({quoted(', '.join(row.filled))}) part of the header?"
    return MappingQuestion("header_rows", asked, answers)


def _answer(label: str, rows: Sequence[Row]) -> MappingAnswer:
    return MappingAnswer(label, TableMapping(header_rows=tuple(row.number for row in rows)))
