"""Pearl Diver: keep diving for pearls, or surface before a shark takes the haul."""

from games.engine import Plugin
from pearl_diver.bot import Diver
from pearl_diver.referee import PearlDiver

PLUGIN = Plugin(
    key="pearl-diver",
    title="Pearl Diver",
    players=range(2, 5),
    modes={"digital": PearlDiver(), "real": PearlDiver()},
    bots={"default": Diver},
    endings={"last_round": "The last round was played"},
    measures={"bitten": "Share of turns that end in a bite"},
)
