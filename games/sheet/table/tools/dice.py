"""Rolling dice by hand. The log tells the roll, and the sheet knows nothing of it."""

from collections.abc import Iterator, Sequence
from functools import partial

from games.engine import Field, Number, View
from games.sheet.looks import label
from games.sheet.machine.values import Value
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.tools.tool import Given, Tool, tool

MOST_DICE = 100
MOST_SIDES = 1_000
# How many dice, and of how many sides.
COMMON = {"d6": (1, 6), "2d6": (2, 6), "d20": (1, 20)}


def tools(machine: Paused, view: View) -> Iterator[Tool]:
    for number, faces in enumerate(machine.layout.dice):
        name = faces[0].list_name
        yield tool(f"roll-{number}", f"Roll {label(name)}", {}, partial(_roll, 1, name, faces))
    for name, (count, sides) in COMMON.items():
        roll = partial(_roll, count, f"d{sides}", range(1, sides + 1))
        yield tool(f"roll-{name}", f"Roll {name}", {}, roll)
    fields: dict[str, Field] = {
        "dice": Number(1, MOST_DICE, label="How many dice?", default=1),
        "sides": Number(2, MOST_SIDES, label="How many sides?", default=6),
    }
    yield tool("roll", "Roll other dice", fields, _roll_any)


def _roll(count: int, die: str, faces: Sequence[Value], machine: Live, given: Given) -> None:
    machine.roll(count, die, faces)


def _roll_any(machine: Live, given: Given) -> None:
    machine.roll(given["dice"], f"d{given['sides']}", range(1, given["sides"] + 1))
