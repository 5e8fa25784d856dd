"""What stops a sheet in the middle of play. No message names a value, which could be secret."""

from games.engine import RefereeFault
from games.sheet.language.mistakes import Cell

MOST_PLAYERS = 12
MOST_CARDS = 2_000
MOST_SPACES = 2_500
MOST_STEPS = 1_000_000
DEEPEST_DO = 50
LARGEST = 1_000_000_000
TOO_TANGLED = "This is nested too deeply to work out. Split it up with “let”."


class Fault(Exception):
    """Raised where the line is not known. It leaves the machine as a `SheetFault`."""


class SheetFault(RefereeFault):
    def __init__(self, message: str, line: int, cell: Cell | None = None) -> None:
        super().__init__(message, line, cell)
        self.message, self.line, self.cell = message, line, cell

    def __str__(self) -> str:
        return f"{f'{self.cell}, line' if self.cell else 'Line'} {self.line}: {self.message}"
