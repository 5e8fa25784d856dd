"""Dexterity Plus: the shot that the standing pins need, and the lane that it is made on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Action, Card, Field, Mark, Number, Table, Text, View
from games.samples.perfect_game.drawing import INK, PIT, WOOD, WOOD_LINE, box, label
from games.samples.perfect_game.gear import BOARDS, ZONES, Gear, card_in
from games.samples.perfect_game.scoring import PINS

PIN_ACTION = "Pin Action"
COLUMNS: dict[str, Field] = {
    "Pins": Text(40),
    "Impact": Number(1, BOARDS),
    "Force": Number(0, 50, optional=True),
}
# Each pin's board, and its row from the back.
RACK = {7: (1, 0), 8: (3, 0), 9: (5, 0), 10: (7, 0), 4: (2, 1), 5: (4, 1), 6: (6, 1)}
RACK |= {2: (3, 2), 3: (5, 2), 1: (4, 3)}
LEFT, BOARD_WIDTH, RACK_HEIGHT, ZONE_HEIGHT = 38, 46, 62, 40
LANE_HEIGHT = RACK_HEIGHT + ZONES * ZONE_HEIGHT + 10


class Shot(NamedTuple):
    impact: int
    force: int

    def is_made_by(self, gear: Gear, board: int, zone: int) -> bool:
        return gear.impact(board, zone) == self.impact and gear.force(zone) >= self.force

    def __str__(self) -> str:
        return f"impact {self.impact}" + (f" with force {self.force}+" if self.force else "")


def pins_on(card: Card) -> list[int]:
    """Empty unless its cell names one to nine different pins, like "2-4-5-8"."""
    words = re.split(r"[-–,\s]+", card.values["Pins"])
    is_valid = set(words) <= set(map(str, RACK)) and len(set(words)) == len(words) < PINS
    return list(map(int, words)) if is_valid else []


def leave_of(table: Table | View) -> Card | None:
    """The Pin Action card that the second ball faces."""
    key = table.get("leave")
    return card_in(table.rules, PIN_ACTION, key) if key else None


def shot_needed(table: Table | View) -> Shot:
    if leave := leave_of(table):
        return Shot(leave.values["Impact"], leave.values["Force"] or 0)
    return Shot(table.rules.params["pocket"], table.rules.params["strike_force"])


def lane(view: View, gear: Gear, can_tap: bool) -> Iterator[Mark]:
    """Seen from the foul line. Squares that would make the shot are gold."""
    leave, shot = leave_of(view), shot_needed(view)
    standing = pins_on(leave) if leave else RACK
    yield box(LEFT, 0, BOARDS * BOARD_WIDTH, RACK_HEIGHT, PIT)
    for pin, (board, row) in RACK.items():
        x, y = LEFT + BOARD_WIDTH * board - BOARD_WIDTH // 2, 12 + 13 * row
        is_up = pin in standing
        paint: dict[str, int | str] = {"r": 9 if is_up else 3, "fill": "#fff" if is_up else "#777"}
        yield Mark("circle", {"cx": x, "cy": y, **paint})
        if is_up:
            yield label(x, y, str(pin), 11, "#b81d24")
    for zone in range(1, ZONES + 1):
        y = RACK_HEIGHT + (ZONES - zone) * ZONE_HEIGHT
        yield label(LEFT // 2 - 2, y + 12, "zone", 11, "var(--muted)")
        yield label(LEFT // 2 - 2, y + 27, str(zone), 14, "var(--muted)")
        for board in range(1, BOARDS + 1):
            x, is_made = LEFT + (board - 1) * BOARD_WIDTH, shot.is_made_by(gear, board, zone)
            tap = Action("flick", {"board": board, "zone": zone}) if can_tap else None
            fill = "#f0b354" if is_made else WOOD
            yield box(x, y, BOARD_WIDTH, ZONE_HEIGHT, fill, WOOD_LINE, tap)
            text = f"★{board}" if is_made else str(board)
            yield label(x + BOARD_WIDTH // 2, y + ZONE_HEIGHT // 2, text, 14, INK)
