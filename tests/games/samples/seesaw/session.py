"""A session with real dice, so that a test says what each one showed."""

from games.engine import TABLE, WATCHER, Action, Game, SetValue, with_names

NAMES = ["Ana", "Ben", "Cy"]


class Session:
    def __init__(self, plugin, design, players=1):
        self.game = Game.start(plugin, "real", design, players, seed="test")

    def tap(self, verb, **values):
        self.game.submit(TABLE, Action(verb, values))
        return self

    def at(self, left, seat=0):
        self.game.edit(WATCHER, SetValue(f"stat.{seat}", str(left)))
        return self

    def check(self, stat, *dice, edge=False, seat=0):
        self.tap("call", who=seat, stat=stat)
        if edge:
            self.tap("edge")
        return self.tap("roll", **{f"die_{n}": die for n, die in enumerate(dice)})

    def shift(self, name, seat=0):
        offer = next(offer for offer in self.game.offers(TABLE) if offer.label.startswith(name))
        return self.tap(offer.verb, who=seat)

    def stats(self, seat=0):
        left = self.game.view(TABLE).get(f"stat.{seat}")
        return left, 6 - left

    @property
    def verbs(self):
        return verbs(self.game, TABLE)

    @property
    def prompt(self):
        return with_names(self.game.screen(TABLE).prompt, NAMES)

    @property
    def lines(self):
        return [with_names(line.text, NAMES) for line in self.game.log(TABLE)]


def verbs(game, seat):
    return [offer.verb for offer in game.offers(seat)]
