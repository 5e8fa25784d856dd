"""Legions or Oases: stack and spread chips on any surface, paced by a clock of beads."""

from games.engine import Plugin
from games.oases.bot import General
from games.oases.referee import Digital
from games.oases.scorepad import Scorepad
from games.oases.turns import ENDINGS, MEASURES

PLUGIN = Plugin(
    key="oases",
    title="Legions or Oases",
    players=range(2, 3),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": General},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("max_turns",),
)
