"""What people can do by hand when the sheet has not foreseen it. No bot gets any of this."""

from collections.abc import Iterator

from games.engine import View
from games.sheet.table.paused import Paused
from games.sheet.table.tools import cards, dice, endings, turns, values
from games.sheet.table.tools.tool import Tool


def tools_for(machine: Paused, view: View) -> Iterator[Tool]:
    """They rest on what this viewer sees, and on nothing else."""
    for part in (values, cards, dice, turns, endings):
        yield from part.tools(machine, view)
