"""Whether a spreadsheet records the order of play. A list of names may be in finishing order."""

import re
from collections.abc import Sequence

from designlab.formats.plays.cells import names_in, seat_in, yes_or_no
from designlab.formats.plays.columns import LogLayout
from designlab.formats.plays.headings import names_a_seat
from designlab.formats.plays.log import Player, Seating, in_seat_order, labelled
from designlab.formats.spreadsheets import Row


def seating_of(
    layout: LogLayout, rows: Sequence[Row], players: Sequence[Player]
) -> tuple[Seating, list[str]]:
    """With a remark for each column that should have told the order, and did not."""
    if layout.find("order-known"):
        return Seating(tuple(players), bool(yes_or_no(layout.said(rows, "order-known")))), []
    orders, firsts = ([layout.cell(row, role) for row in rows] for role in ("order", "first"))
    positions, starters = _positions(orders, players), _starters(firsts, players)
    if players and not starters and not any(positions) and _goes_by_seat(layout, rows[0], players):
        return Seating(tuple(players), is_known=True), []
    seating = in_seat_order(players, positions, starters)
    return seating, [
        labelled(column.name, ", ".join(filter(None, cells)))
        for column, cells in ((layout.find("order"), orders), (layout.find("first"), firsts))
        if column and not seating.is_known
    ]


def _positions(cells: list[str], players: Sequence[Player]) -> list[str]:
    """From a number on each player's row, or from one cell of names or numbers."""
    if len(cells) == 1:
        cells = names_in(cells[0].replace(">", ",").replace("→", ","))
        listed, names = [cell.casefold() for cell in cells], [p.name.casefold() for p in players]
        if sorted(listed) == sorted(names):
            return [str(listed.index(name) + 1) for name in names]
    numbers = [re.sub(r"(?i)^seat ?|(?:st|nd|rd|th|[.,]0+)$", "", cell) for cell in cells]
    if "0" in numbers and all(number.isdecimal() and len(number) < 3 for number in numbers):
        # Programs count seats from 0.
        numbers = [str(int(number) + 1) for number in numbers]
    return numbers if len(numbers) == len(players) else []


def _starters(cells: list[str], players: Sequence[Player]) -> list[int]:
    """From a tick on a player's row, a name, or the number of a player's column."""
    if len(cells) == len(players) > 1 and any(map(yes_or_no, cells)):
        return [place for place, cell in enumerate(cells) if yes_or_no(cell)]
    said = next(filter(None, cells), "").casefold()
    if seat := seat_in(said):
        return [place for place in range(len(players)) if place + 1 == seat]
    return [place for place, one in enumerate(players) if said and one.name.casefold() == said]


def _goes_by_seat(layout: LogLayout, row: Row, players: Sequence[Player]) -> bool:
    numbered = [column for column in layout.columns if column.seat and row.cells[column.place]]
    naming = [column for column in numbered if column.role == "player"] or numbered
    if naming:
        return all(column.heading.seat and names_a_seat(column.name) for column in naming)
    is_a_seat = re.fullmatch(r"(?i)seat ?\d\d?", layout.cell(row, "winner"))
    return bool(is_a_seat) and not any(player.name for player in players)
