"""Red Handed, a murder-mystery microgame by ADL Interactive. R-numbers are our rulings."""

from games.engine import Plugin, Shortcut
from games.samples.red_handed.bot import Wary
from games.samples.red_handed.referee import Digital
from games.samples.red_handed.rules import CARDS, ENDINGS, MEASURES
from games.samples.red_handed.scorepad import Scorepad

PLUGIN = Plugin(
    key="red-handed",
    title="Red Handed",
    players=range(3, 7),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Wary},
    endings=ENDINGS,
    measures=MEASURES,
    caps=("draw",),
    shortcuts={"daggers": Shortcut("Daggers", CARDS, "Dagger", filler="Laundry")},
)
