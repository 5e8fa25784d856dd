"""Tables of Strays with real dice and cards, so that a test says what each one showed."""

from games.engine import TABLE, WATCHER, Game, MoveCard, SetValue, with_names
from games.samples.strays import PLUGIN
from games.samples.strays.dogs import tokens_of, tokens_out
from tests.games.notebooks import notebook_design

NAMES = ["Ana", "Ben", "Cy", "Di"]


def design(**params):
    return notebook_design("games.samples.strays", "0.1", **params)


class Street:
    def __init__(self, version=None, players=2, **params):
        self.game = Game.start(PLUGIN, "real", version or design(**params), players)
        self.tap("lead", dog=0)

    @property
    def view(self):
        return self.game.view(WATCHER)

    def card(self, name, *slots):
        slots = slots or ("deck", "discards", *(f"hand.{seat}" for seat in self.view.still_in))
        return next(c for slot in slots for c in self.view.cards(slot) if c.name.startswith(name))

    def tap(self, verb, *shown, **values):
        """`shown` is what the dice and the deck give, in order."""
        answers = [self.card(each).id if isinstance(each, str) else each for each in shown]
        offer = next(offer for offer in self.game.offers(TABLE) if offer.verb == verb)
        self.game.submit(TABLE, offer.action(**values), answers=answers)

    def turn(self, face, *shown):
        self.tap("roll", *shown, face=face)

    def idle(self, face=1):
        """A turn that only moves."""
        self.set(f"no_fetch.{self.asked}", 1)
        self.turn(face)

    def hold(self, name):
        """Brings the dog that is up to its chance to play this card, one space further on."""
        self.turn(1, name)
        return self.card(name)

    def set(self, slot, value):
        self.game.edit(WATCHER, SetValue(slot, str(value)))

    def give(self, seat, *spaces):
        for space in spaces:
            token = tokens_out(self.view)[space]
            self.game.edit(WATCHER, MoveCard("houses", f"tokens.{seat}", str(token.id)))

    def each(self, slot):
        return [self.view.get(f"{slot}.{seat}") for seat in self.view.still_in]

    def tokens(self, seat):
        return [token.face.name for token in tokens_of(self.view, seat)]

    def names(self, slot):
        return [card.name for card in self.view.cards(slot)]

    def options(self, field):
        return list(self.game.offers(TABLE)[0].fields[field].options)

    @property
    def asked(self):
        return self.view.get("asked")

    @property
    def lines(self):
        return [with_names(line.text, NAMES) for line in self.game.log(TABLE)]
