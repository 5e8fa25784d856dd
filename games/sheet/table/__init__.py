"""A sheet at a live table: the engine's referee and plug-in for it."""

from games.sheet.machine.faults import SheetFault
from games.sheet.table.inspecting import given_names, waiting_line

__all__ = ["SheetFault", "given_names", "waiting_line"]
