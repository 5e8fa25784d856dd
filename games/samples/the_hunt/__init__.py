"""The Hunt: pass cards round the table, and trade sets and runs for animals."""

from games.engine import Plugin, Shortcut
from games.samples.the_hunt.bot import Hunter
from games.samples.the_hunt.referee import Digital
from games.samples.the_hunt.scorepad import Scorepad
from games.samples.the_hunt.scoring import ENDINGS, MEASURES

PLUGIN = Plugin(
    key="the-hunt",
    title="The Hunt",
    players=range(2, 7),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Hunter},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("max_phases",),
    shortcuts={"moose_points": Shortcut("Points for a Moose", "Animals", "Moose", "Points")},
)
