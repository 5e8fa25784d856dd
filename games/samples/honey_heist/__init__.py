"""Honey Heist, a reference game: bears rob a honey convention, between Bear and Criminal."""

from games.engine import Plugin
from games.samples.honey_heist.bot import Bear
from games.samples.honey_heist.referee import ENDINGS, MEASURES, Digital, Real

PLUGIN = Plugin(
    key="honey-heist",
    title="Honey Heist",
    players=range(1, 7),
    modes={"digital": Digital(), "real": Real()},
    bots={"default": Bear},
    endings=ENDINGS,
    measures=MEASURES,
)
