"""Language Match: a matching game in which players learn translations, not positions."""

from games.engine import Plugin
from games.samples.language_match.bot import Learner
from games.samples.language_match.referee import Digital
from games.samples.language_match.scorepad import Scorepad
from games.samples.language_match.scoring import ENDINGS, MEASURES

PLUGIN = Plugin(
    key="language-match",
    title="Language Match",
    players=range(2, 6),
    modes={"digital": Digital(), "scorepad": Scorepad()},
    bots={"default": Learner},
    endings=ENDINGS,
    measures=MEASURES,
)
