"""Tables that run sideways, with a column for each card, play or response."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.mapping.header_words import FAMILIAR, MeaningOf, plain
from designlab.formats.spreadsheets.headers import NUMBER
from designlab.formats.spreadsheets.sheets import Row, Worksheet


class Orientation(NamedTuple):
    is_sideways: bool
    is_sure: bool = True


def turned(sheet: Worksheet, numbers: Sequence[int]) -> Worksheet:
    """The rows with these numbers become its columns, and the file's column A its row 1."""
    if len(numbers) > limits.CARD_COLUMNS:
        raise Refusal(f"A table that runs sideways can have at most {limits.CARD_COLUMNS} rows.")
    by_number, blank = {row.number: row for row in sheet.rows}, Row(0, ("",) * sheet.width)
    lines = [by_number.get(number, blank) for number in numbers]
    rows = (
        Row(
            place + 1,
            tuple(line.cells[place] for line in lines),
            {n: line.dates[place] for n, line in enumerate(lines) if place in line.dates},
        )
        for place in range(sheet.width)
    )
    return replace(sheet, rows=tuple(row for row in rows if any(row.cells)))


def without_titles(rows: Sequence[Row]) -> tuple[Row, ...]:
    return tuple(dropwhile(lambda row: len(row.filled) < 2, rows)) or tuple(rows)


def guess_orientation(sheet: Worksheet, meaning_of: MeaningOf) -> Orientation:
    rows = without_titles(sheet.rows)
    if not 2 <= len(rows) <= limits.CARD_COLUMNS or sheet.width < 2:
        return Orientation(False)
    columns = [cells for cells in zip(*(row.cells for row in rows), strict=True) if any(cells)]
    if _familiar(columns[-1], meaning_of) > max(_familiar(columns[0], meaning_of), len(rows) * 0.7):
        columns.reverse()
    labels = list(filter(None, columns[0]))
    down = _familiar(labels, meaning_of)
    across = max(_familiar(row.filled, meaning_of) for row in rows[:3])
    body = list(zip(*columns[1:], strict=True))[1:]
    if not body:
        return Orientation(False)
    mixed_rows, mixed_columns = _mixed(body), _mixed(zip(*body, strict=True))
    # "Attack, 5" and "Defense, 3" are two cards sooner than one.
    if len(columns) == 2 and all(meaning_of(label) in ("", FAMILIAR) for label in labels):
        return Orientation(False)
    # Fields have different names, and each holds either numbers or words.
    could_be = len(set(labels)) == len(labels) and not any(map(NUMBER.fullmatch, labels))
    if down > max(across, 1) and mixed_rows <= mixed_columns:
        is_plain = could_be and across < 2 and (2 * down > len(labels) or mixed_columns > 0.5)
        if is_plain or (could_be and down >= len(labels) - 1 and mixed_columns > 0.5):
            return Orientation(True)
        if across < 2 or (could_be and mixed_columns > 0.5):
            return Orientation(mixed_rows < mixed_columns, is_sure=False)
    elif could_be and across < 2 and len(body[0]) > 1 and not mixed_rows and mixed_columns > 0.7:
        return Orientation(True, is_sure=False)
    return Orientation(False)


def _familiar(cells: Iterable[str], meaning_of: MeaningOf) -> int:
    return len({plain(cell) for cell in cells if meaning_of(cell)})


def _mixed(lines: Iterable[Sequence[str]]) -> float:
    """The share of lines that hold both numbers and words. A dash or an X is neither."""
    kinds = [
        {bool(NUMBER.fullmatch(cell)) for cell in line if len(cell) > 1 or cell.isdecimal()}
        for line in lines
    ]
    return sum(len(kind) > 1 for kind in kinds) / (sum(map(bool, kinds)) or 1)
