"""Camel Up, a reference game: players bet on a race of camels that ride on each other's backs."""

from games.engine import Plugin
from games.samples.camel_up.bot import Punter
from games.samples.camel_up.payouts import ENDINGS, MEASURES
from games.samples.camel_up.referee import Digital, Real

PLUGIN = Plugin(
    key="camel-up",
    title="Camel Up",
    players=range(2, 9),
    modes={"digital": Digital(), "real": Real()},
    bots={"default": Punter},
    endings=ENDINGS,
    measures=MEASURES,
)
