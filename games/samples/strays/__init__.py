"""Strays: dogs run round a loop of streets, fetching cards and collecting house tokens."""

from games.engine import Plugin
from games.samples.strays.bot import Dog
from games.samples.strays.referee import Digital, Real
from games.samples.strays.scoring import ENDINGS, MEASURES

PLUGIN = Plugin(
    key="strays",
    title="Strays",
    players=range(2, 5),
    modes={"digital": Digital(), "real": Real()},
    bots={"default": Dog},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("max_rounds",),
)
