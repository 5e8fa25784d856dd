"""Where a paused game stands, as JSON: a frame for each routine under way, the innermost last.

A frame names its routine, its sentence and its given names, and nothing of the generated code:

    {"routine": ["flow"], "at": "7 waiting", "player": 0, "flags": 0, "names": {"pips": 4000}}
"""

from collections.abc import Sequence
from typing import Any

from games.engine import RefereeFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import AT, FIRST_NAME, FLAGS, PLAYER, ROUTINE, Frame
from games.sheet.table.coding import Coder

Position = list[dict[str, Any]]


def position_of(stack: Sequence[Frame], layout: Layout, coder: Coder) -> Position:
    return [
        {
            "routine": list(frame[ROUTINE].key),
            "at": layout.program.stops[frame[AT]].name,
            "player": frame[PLAYER].index,
            "flags": frame[FLAGS],
            "names": {
                name: coder.coded(value)
                for name, value in zip(frame[ROUTINE].names, frame[FIRST_NAME:], strict=True)
                if value is not None
            },
        }
        for frame in stack
    ]


def stack_of(position: Position | None, layout: Layout, coder: Coder) -> list[Frame]:
    stack = []
    for stored in position or ():
        routine = layout.program.routines.get(tuple(stored["routine"]))
        if routine is None or stored["at"] not in routine.stops:
            raise RefereeFault("This game is paused at a line that its sheet no longer has.")
        given = [coder.read(stored["names"].get(name)) for name in routine.names]
        stack.append(routine.frame(layout.everyone[stored["player"]], stored["flags"], *given))
        stack[-1][AT] = routine.stops[stored["at"]].block
    return stack


def cells_under_way(position: Position | None) -> tuple[tuple[str, str], ...]:
    """The column and text of each. One that is patched meanwhile is finished as it began."""
    keys = (stored["routine"] for stored in position or ())
    return tuple(dict.fromkeys((key[1], key[2]) for key in keys if key[0] == "cell"))
