"""Other ways to write a play's lists of names and scores, put into the usual one."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from designlab.formats.plays.cells import number_in
from designlab.formats.plays.columns import LogLayout
from designlab.formats.spreadsheets import HeadedRows, Row

SCORES_BELOW = "Numbers in the row under the players’ names were read as their scores."
_ITEM = r"""(?:'[^']*'|"[^"]*"|-?[\d.]+)"""
_PRINTED = re.compile(rf"[\[{{]({_ITEM}(?:[,:] ?{_ITEM})*)[\]}}]")


def with_plain_lists(table: HeadedRows) -> HeadedRows:
    """Programs print ['Ann', 'Bo'] and {'Ann': 12, 'Bo': 9}."""

    def plain(cell: str) -> str:
        found = _PRINTED.fullmatch(cell)
        return re.sub(rf"({_ITEM})([,:]?) ?", _unquoted, found[1]).strip() if found else cell

    rows = (replace(row, cells=tuple(map(plain, row.cells))) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _unquoted(found: re.Match[str]) -> str:
    return found[1].strip("'\"") + f"{found[2]} "


def with_scores_beside_names(layout: LogLayout) -> tuple[Row, ...]:
    """Where each play has a row of names and then a row of scores."""
    places = [column.place for column in layout.columns if column.seat and column.role == "player"]
    rows: list[Row] = []
    for row in layout.rows:
        if rows and _scores_those_above(row, rows[-1], places):
            cells = list(rows[-1].cells)
            for place in filter(row.cells.__getitem__, places):
                cells[place] += f" ({row.cells[place]})"
            rows[-1] = replace(rows[-1], cells=tuple(cells))
        else:
            rows.append(row)
    return tuple(rows)


def _scores_those_above(row: Row, above: Row, places: Sequence[int]) -> bool:
    filled = [place for place in places if row.cells[place]]
    return 1 < len(filled) == len(row.filled) and all(
        number_in(row.cells[place]) is not None and above.cells[place][-1:].isalpha()
        for place in filled
    )
