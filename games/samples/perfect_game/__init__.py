"""The Perfect Game: ten-pin bowling with cards or a flicked disc, in several branches."""

from games.engine import Plugin, Shortcut
from games.samples.perfect_game.alley import ENDINGS, MEASURES
from games.samples.perfect_game.bot import Bowler
from games.samples.perfect_game.dexterity import LANE, WEIGHT
from games.samples.perfect_game.referee import Digital, Scorepad

_SLOTS = {"strike": "Strike", "high": "8–9", "middle": "4–7", "low": "1–3", "gutter": "Gutter"}

PLUGIN = Plugin(
    key="perfect-game",
    title="The Perfect Game",
    players=range(1, 7),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Bowler},
    endings=ENDINGS,
    measures=MEASURES,
    shortcuts={
        f"{name}_weight": Shortcut(f"How often the bot hits {slot}", LANE, slot, WEIGHT)
        for name, slot in _SLOTS.items()
    },
)
