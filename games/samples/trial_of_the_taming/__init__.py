"""The Trial of the Taming: Aspirants and their creatures, between RIDER and BEAST."""

from games.engine import Plugin
from games.samples.trial_of_the_taming.bot import Aspirant
from games.samples.trial_of_the_taming.referee import ENDINGS, MEASURES, Digital, Real

PLUGIN = Plugin(
    key="trial-of-the-taming",
    title="The Trial of the Taming",
    players=range(1, 7),
    modes={"digital": Digital(), "real": Real()},
    bots={"default": Aspirant},
    endings=ENDINGS,
    measures=MEASURES,
)
