"""Camel Up, a reference game: players bet on a race of camels that ride on each other's backs."""

from games.camel_up.bot import Punter
from games.camel_up.payouts import ENDINGS, MEASURES
from games.camel_up.referee import Digital, Real
from games.engine import Plugin

PLUGIN = Plugin(
    key="camel-up",
    title="Camel Up",
    players=range(2, 9),
    modes={"digital": Digital(), "real": Real()},
    bots={"default": Punter},
    endings=ENDINGS,
    measures=MEASURES,
)
