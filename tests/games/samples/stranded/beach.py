"""Tables of Stranded where a test lays out the cards and says what the dice show."""

from games.engine import TABLE, WATCHER, Game, MoveCard, SetValue
from games.engine.contract.chance import Answered
from games.samples.stranded import PLUGIN
from games.samples.stranded.rules import LISTS
from tests.games.notebooks import notebook_design

# Faces of the usual die.
SWORDS, BOOTS, BAG = 0, 2, 4


def design(**params):
    return notebook_design("games.samples.stranded", "0.1", **params)


class Beach:
    """Seat 0 starts. Hands begin empty."""

    def __init__(self, version=None, squares=([1, 1], [6, 1]), mode="digital", **params):
        version = version or design(**{"starting_loot": 0} | params)
        games = (Game.start(PLUGIN, mode, version, 2, seed=str(n)) for n in range(99))
        self.game = next(game for game in games if game.awaited in ((0,), (TABLE,)))
        if mode == "scorepad":
            self.tap("first", player=0)
        for square in squares if mode == "digital" else ():
            self.tap("place", square=square)
        while self.view.get("stage") == "salvage" and "done" in self.verbs:
            self.tap("done")
        self.game._source = Answered

    @property
    def view(self):
        return self.game.view(WATCHER)

    @property
    def seat(self):
        return self.game.awaited[0]

    @property
    def verbs(self):
        return [offer.verb for offer in self.game.offers(self.seat)]

    def card(self, name, *slots):
        return next(c for slot in slots or LISTS for c in self.view.cards(slot) if c.name == name)

    def tap(self, verb, *shown, **values):
        answers = [self._drawn(each) if isinstance(each, str) else each for each in shown]
        offer = next(offer for offer in self.game.offers(self.seat) if offer.verb == verb)
        self.game.submit(self.seat, offer.action(**values), answers=answers)

    def _drawn(self, name):
        return [c for slot in LISTS for c in self.view.cards(slot) if c.name == name][-1].id

    def deal(self, slot, *names):
        for name in names:
            card = self.card(name)
            self.game.edit(WATCHER, MoveCard(card.list_name, slot, str(card.id)))
        return self.view.cards(slot)

    def set(self, slot, value):
        self.game.edit(WATCHER, SetValue(slot, str(value)))

    def names(self, slot):
        return [card.name for card in self.view.cards(slot)]

    def meet(self, name, way="south"):
        self.tap("step", SWORDS, name, way=way)
