"""Logs that run sideways in a way that their headers alone do not tell."""

from msgspec.structs import replace

from designlab.formats.dates import is_date
from designlab.formats.mapping import TableMapping
from designlab.formats.plays.cells import number_in
from designlab.formats.plays.headings import meaning_of, names_a_play
from designlab.formats.spreadsheets import Worksheet

_ABOVE_NAMES = ("", "player", "players", "people")


def with_its_orientation(sheet: Worksheet, mapping: TableMapping) -> TableMapping:
    if mapping.transposed is False or mapping.header_rows:
        return mapping
    if _is_a_score_pad(sheet):
        names = {sheet.rows[0].cells[0] or "Column A": "player"}
        return TableMapping((1,), transposed=True, roles=names).then(mapping)
    if mapping.transposed is None and _has_plays_across(sheet):
        return replace(mapping, transposed=True, header_rows=(1,))
    return mapping


def _has_plays_across(sheet: Worksheet) -> bool:
    """With a row for each person, under headers such as "Game 1" or a date."""
    top = next((row for row in sheet.rows[:10] if len(row.filled) > 1), None)
    if not (top and any(row.cells[0] for row in sheet.rows)):
        return False
    if meaning_of(top.cells[0]) not in _ABOVE_NAMES:
        return False
    across = [top.dates.get(place, cell) for place, cell in enumerate(top.cells) if place and cell]
    return sum(names_a_play(cell) or is_date(cell) for cell in across) > max(1, len(across) / 2)


def _is_a_score_pad(sheet: Worksheet) -> bool:
    """One play: a column for each person, a row for each round or kind of points, and a total."""
    if not 3 < len(sheet.rows) < 60 or sheet.width < 3:
        return False
    top, *parts, last = sheet.rows
    corner, labels = meaning_of(top.cells[0]), [row.cells[0] for row in parts]
    if meaning_of(last.cells[0]) not in ("total", "score") or corner not in (
        *_ABOVE_NAMES,
        "round",
    ):
        return False
    if any(not cell or meaning_of(cell) or names_a_play(cell) for cell in top.cells[1:]):
        return False
    # Numbered rows are plays, unless they are headed as rounds.
    if corner != "round" and any(not x or x[0].isdecimal() or names_a_play(x) for x in labels):
        return False
    return not any(map(is_date, (*labels, *top.cells))) and all(
        sum(number_in(row.cells[place]) or 0 for row in parts) == number_in(last.cells[place])
        for place in range(1, sheet.width)
    )
