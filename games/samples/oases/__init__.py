"""Legions or Oases: stack and spread chips on any surface, paced by a clock of beads."""

from games.engine import Plugin
from games.samples.oases.bot import General
from games.samples.oases.referee import Digital
from games.samples.oases.scorepad import Scorepad
from games.samples.oases.turns import ENDINGS, MEASURES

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
