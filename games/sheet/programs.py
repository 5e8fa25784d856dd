"""From a sheet's text to a program that can be played."""

from functools import lru_cache

from games.engine import Unplayable
from games.sheet.checker import Materials, Retired, check
from games.sheet.compiler import compiled
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.program import Program

MOST_MISTAKES_TOLD = 10


@lru_cache(maxsize=64)
def program_for(
    text: str, materials: Materials, live: bool = False, retired: Retired = ()
) -> Program:
    """Raises `Unplayable`, with each mistake's line."""
    checked = check(text, materials, retired) if retired else check(text, materials)
    if checked.mistakes:
        raise Unplayable(*map(str, checked.mistakes[:MOST_MISTAKES_TOLD]))
    try:
        return compiled(checked, live)
    except SheetFault as fault:
        raise Unplayable(str(fault)) from fault
