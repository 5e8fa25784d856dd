"""Trick or Treat: a race, driven by a die, to collect one suit."""

from games.engine import Plugin
from games.samples.trick_or_treat.bot import Collector
from games.samples.trick_or_treat.race import ENDINGS, MEASURES
from games.samples.trick_or_treat.referee import Digital
from games.samples.trick_or_treat.scorepad import Scorepad

PLUGIN = Plugin(
    key="trick-or-treat",
    title="Trick or Treat",
    players=range(2, 5),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Collector},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("max_turns",),
)
