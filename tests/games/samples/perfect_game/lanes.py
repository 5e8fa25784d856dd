"""The Perfect Game's branches, and tables with chosen cards."""

from games.engine import TABLE, WATCHER, Action, Game, Pick, with_names
from games.engine.conformance.runs import state_of
from games.engine.contract.chance import Seeded
from games.engine.contract.table import Table
from games.samples.perfect_game import PLUGIN
from games.samples.perfect_game.alley import sheet
from tests.games.notebooks import notebook_design

VERSIONS = ["plus", "cards", "cards-chits", "dex-walls", "dex-drop"]


def design(version, **params):
    return notebook_design("games.samples.perfect_game", version, **params)


def start(version, mode="scorepad", players=1, **params):
    return Game.start(PLUGIN, mode, design(version, **params), players, seed="s")


def offered(game):
    return {offer.verb: offer for offer in game.offers(game.awaited[0])}


def labels(game, verb, field):
    return [choice.label for choice in offered(game)[verb].fields[field].choices()]


def tap(game, verb, **shown):
    """Each value is how its choice's label begins."""
    values = {}
    for name, text in shown.items():
        field: Pick = offered(game)[verb].fields[name]
        values[name] = next(c.token for c in field.choices() if c.label.startswith(str(text)))
    game.submit(game.awaited[0], Action(verb, values))


def roll(game, *balls):
    for pins in balls:
        game.submit(TABLE, Action("pins", {"pins": pins}))
    return game


def answer(game, turned, played):
    tap(game, "turn", card=turned)
    tap(game, "play", card=played)
    return game


def holding(turned, names):
    """A digital table at which the bowler must answer this count from these cards."""
    game = start("cards", "digital")
    table = Table(state_of(game), Seeded(""))
    for slot in ("hand.0", "turned", "discards"):
        table.move_all(slot, "deck")
    for name in names.split():
        table.move(next(card for card in table.cards("deck") if card.name == name), "hand.0")
    table.set("left", turned)
    table.set("split", False)
    return game


def balls(game, seat=0):
    return game.view(WATCHER).get(f"balls.{seat}")


def totals(game):
    return [frame.total for frame in sheet(game.view(TABLE), 0).frames]


def marks(game):
    return " ".join("".join(frame.marks) for frame in sheet(game.view(TABLE), 0).frames)


def lines(game):
    return [with_names(line.text, ["Ana", "Ben"]) for line in game.log(TABLE)]
