"""A race with real dice, so that a test says what each one showed. Stacks read bottom first."""

from games.engine import TABLE, WATCHER, Game, SetValue
from games.samples.camel_up import PLUGIN
from tests.games.notebooks import notebook_design


def design(label="first-edition", **params):
    return notebook_design("games.samples.camel_up", label, **params)


class Race:
    def __init__(self, stacks, version=None, players=3):
        """Camels that `stacks` leaves out start on space 1."""
        version = version or design()
        self.keys = {camel.name: camel.key for camel in version.lists["Camels"]}
        self.game = Game.start(PLUGIN, "real", version, players)
        for name in self.keys:
            self.tap("place", 1, camel=name)
        placed = [(space, name) for space in sorted(stacks) for name in stacks[space].split()]
        rest = [(1, name) for name in self.keys if name not in dict(map(reversed, placed))]
        self.arrange(rest + placed)

    def arrange(self, race):
        effects = [["set", "race", [[space, self.keys[name]] for space, name in race]]]
        self.game.catch_up([self.game.entries()[-1] | {"n": len(self.game), "effects": effects}])

    def tap(self, verb, *dice, **values):
        if "camel" in values:
            values["camel"] = self.keys[values["camel"]]
        offer = self.offers[verb]
        self.game.submit(TABLE, offer.action(**values), answers=dice)
        return self

    def roll(self, camel, face):
        return self.tap("roll", face, camel=camel)

    def reveal(self, *camels):
        for camel in camels:
            self.tap("reveal", camel=camel)
        return self.game.result

    def set_coins(self, seat, coins):
        self.game.edit(WATCHER, SetValue(f"score.{seat}", str(coins)))
        return self

    def stack(self, space):
        names = {key: name for name, key in self.keys.items()}
        return " ".join(names[key] for at, key in self.view.get("race") if at == space)

    @property
    def view(self):
        return self.game.view(TABLE)

    @property
    def offers(self):
        return {offer.verb: offer for offer in self.game.offers(TABLE)}

    @property
    def coins(self):
        return [self.view.get(f"score.{seat}") for seat in self.view.still_in]
