"""For the designer who is trying a sheet. These show secrets."""

from games.engine import WATCHER, Game
from games.engine.contract.view import state_behind
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Cell
from games.sheet.machine.program import FIRST_NAME, ROUTINE
from games.sheet.machine.values import text_of
from games.sheet.table.paused import Paused
from games.sheet.table.referee import SheetReferee


def waiting_line(game: Game) -> tuple[Cell | None, int] | None:
    """The line of the move that waits, in the sheet or in a cell."""
    machine = _paused(game)
    if machine is None or (machine.script.is_pad and len(machine.stack) == 1):
        return None
    routine, this = machine.stack[-1][ROUTINE], machine.cause()
    cell: Cell | None = routine.cell
    if cell and this and this.listed:
        titles = {Name(title).key: title for title in this.listed.cells}
        cell = Cell(this.list_name, this.listed.key, this.listed.name, titles[routine.key[1]])
    return cell, machine.stop.line


def given_names(game: Game) -> list[tuple[str, str]]:
    """Those that the waiting line can use, with what they hold. That may have seat marks."""
    machine = _paused(game)
    if machine is None:
        return []
    frame = machine.stack[-1]
    given = zip(frame[ROUTINE].names, frame[FIRST_NAME:], strict=True)
    return [(name, text_of(value)) for name, value in given if name[0] != "#" and value is not None]


def _paused(game: Game) -> Paused | None:
    if game.result or not isinstance(game.referee, SheetReferee):
        return None
    return Paused(game.referee.script, state_behind(game.view(WATCHER)))
