"""Columns for each side, such as "White" and "Black", told by the people who take turns at them."""

from collections import Counter
from collections.abc import Sequence

from designlab.formats.plays.cells import names_in
from designlab.formats.spreadsheets import HeadedRows
from designlab.formats.spreadsheets.fillers import is_blank

USUAL_SIDES = {"white", "black", "home", "away", "attacker", "defender"}
_SAMPLE = 200


def sharing_names(table: HeadedRows, places: Sequence[int]) -> list[int]:
    """Of these columns, those whose names also stand in another, but never on the same row."""
    rows = table.rows[:_SAMPLE]
    names = {
        n: {name for row in rows for name in names_in(row.cells[n]) if not is_blank(name)}
        for n in places
        if table.headers[n]
    }
    columns = Counter(name for each in names.values() for name in each)
    sides = [
        n for n, each in names.items() if 2 * sum(columns[x] > 1 for x in each) >= len(each) > 0
    ]
    for row in rows:
        seated = [row.cells[n] for n in sides if not is_blank(row.cells[n])]
        if len(set(seated)) < len(seated):
            return []
    return sides if len(sides) > 1 else []
