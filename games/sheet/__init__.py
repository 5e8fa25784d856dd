"""The sheet: a referee for any game, without code. docs/sheet.md explains it."""

from games.engine import Plugin
from games.sheet.plain.endings import ENDINGS
from games.sheet.plain.referee import PlainSheet
from games.sheet.table.facts import sheet_data
from games.sheet.table.plugin import OWN_SHEET

__all__ = ["OWN_SHEET", "PLUGIN", "sheet_data"]

PLUGIN = Plugin(
    key="sheet",
    title="The sheet",
    players=range(1, 13),
    modes={"scorepad": PlainSheet()},
    endings=ENDINGS,
    measures={"rounds": "Rounds", "turns_passed": "Turns passed"},
)
