"""52 Strong: our reconstruction of a solitaire adventure."""

from games.engine import Plugin
from games.samples.fifty_two_strong.bot import Adventurer
from games.samples.fifty_two_strong.quest import ENDINGS, MEASURES
from games.samples.fifty_two_strong.referee import Digital, Real
from games.samples.fifty_two_strong.scorepad import Scorepad

PLUGIN = Plugin(
    key="52-strong",
    title="52 Strong",
    players=range(1, 2),
    modes={"digital": Digital(), "scorepad": Scorepad(), "real": Real()},
    bots={"default": Adventurer},
    endings=ENDINGS,
    measures=MEASURES,
)
