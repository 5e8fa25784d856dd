"""Stranded: marooned pirates fight wildlife and each other for the parts of a raft."""

from games.engine import Plugin
from games.samples.stranded.bot import Pirate
from games.samples.stranded.referee import Digital
from games.samples.stranded.scorepad import Scorepad
from games.samples.stranded.turns import ENDINGS, MEASURES

PLUGIN = Plugin(
    key="stranded",
    title="Stranded",
    players=range(2, 7),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Pirate},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("max_rounds",),
)
