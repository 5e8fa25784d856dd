"""The sheet: turns, rounds, scores and dice for any game that has no referee of its own."""

from games.engine import Plugin
from games.sheet.endings import ENDINGS
from games.sheet.referee import Sheet

PLUGIN = Plugin(
    key="sheet",
    title="The sheet",
    players=range(1, 13),
    modes={"scorepad": Sheet()},
    endings=ENDINGS,
    measures={"rounds": "Rounds", "turns_passed": "Turns passed"},
)
