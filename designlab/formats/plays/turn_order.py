"""Whether a spreadsheet records the order of play. A list of names may be in finishing order."""

import re
from collections.abc import Sequence

from designlab.formats.plays.columns import LogLayout, words_of
from designlab.formats.plays.log import Player, Seating, in_seat_order
from designlab.formats.plays.seating import names_in, yes_or_no
from designlab.formats.spreadsheets import Row

_ORDER = re.compile(
    r"seat(?:ing| #| no| number)?|(?:seat|seating|turn|play|playing|player) order"
    r"|start(?:ing)? (?:position|order)"
)
_FIRST = re.compile(r"(?:first|1 st|start|starting) player|(?:who )?(?:went first|started)|starter")


def seating_of(layout: LogLayout, rows: Sequence[Row], players: Sequence[Player]) -> Seating:
    if layout.find("order known"):
        return Seating(tuple(players), bool(yes_or_no(layout.cell(rows[0], "order known"))))
    positions = _positions(_cells(layout, rows, _ORDER), players)
    starters = _starters(_cells(layout, rows, _FIRST), players)
    if players and not starters and not any(positions) and _goes_by_seat(layout, rows[0], players):
        return Seating(tuple(players), is_known=True)
    return in_seat_order(players, positions, starters)


def _cells(layout: LogLayout, rows: Sequence[Row], header: re.Pattern[str]) -> list[str]:
    places = [column.place for column in layout.columns if header.fullmatch(words_of(column.name))]
    return [row.cells[places[0]] for row in rows] if places else []


def _positions(cells: list[str], players: Sequence[Player]) -> list[str]:
    """From a number on each player's row, or from one cell of names or numbers."""
    if len(cells) == 1:
        cells = names_in(cells[0].replace(">", ",").replace("→", ","))
        listed, names = [cell.casefold() for cell in cells], [p.name.casefold() for p in players]
        if sorted(listed) == sorted(names):
            return [str(listed.index(name) + 1) for name in names]
    numbers = [re.sub(r"(?i)^seat ?|(?:st|nd|rd|th|[.,]0+)$", "", cell) for cell in cells]
    return numbers if len(numbers) == len(players) else []


def _starters(cells: list[str], players: Sequence[Player]) -> list[int]:
    """From a tick on a player's row, a name, or the number of a player's column."""
    if len(cells) == len(players) > 1 and any(map(yes_or_no, cells)):
        return [place for place, cell in enumerate(cells) if yes_or_no(cell)]
    said = next(filter(None, cells), "").casefold()
    if numbered := re.fullmatch(r"(?:player|seat|p)? ?(\d\d?)", said):
        return [place for place in range(len(players)) if place + 1 == int(numbered[1])]
    return [place for place, one in enumerate(players) if said and one.name.casefold() == said]


def _goes_by_seat(layout: LogLayout, row: Row, players: Sequence[Player]) -> bool:
    """A “Seat 1” column says where someone sat. “Player 1” is only the first one written down."""
    numbered = [column for column in layout.columns if column.seat and row.cells[column.place]]
    naming = [column for column in numbered if column.meaning == "seat name"] or numbered
    if naming:
        return all(words_of(column.name).startswith("seat") for column in naming)
    names_a_seat = re.fullmatch(r"(?i)seat ?\d\d?", layout.cell(row, "winner"))
    return bool(names_a_seat) and not any(player.name for player in players)
