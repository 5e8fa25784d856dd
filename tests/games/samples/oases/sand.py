"""Tables with chosen chips. Spots are written in chip diameters, as in the rules."""

from games.engine import TABLE, WATCHER, Action, Game, with_names
from games.engine.conformance.runs import state_of
from games.engine.contract.chance import Seeded
from games.engine.contract.table import Table
from games.samples.oases import PLUGIN, battle
from games.samples.oases.draft import token_of
from games.samples.oases.ground import Pile, piles_of
from tests.games.notebooks import notebook_design

WHITE, BLACK = 0, 1
# A home for each colour, far from the action, so that neither is wiped out by accident.
HOMES = {(-8, 0): (WHITE, 1), (8, 0): (BLACK, 1)}


def design(**params):
    return notebook_design("games.samples.oases", "0.1", **params)


def at(spot):
    return round(spot[0] * 1000), round(spot[1] * 1000)


def start(mode="digital", **params):
    """White's first turn."""
    game = Game.start(PLUGIN, mode, design(**params), 2, seed="s")
    while not game.view(TABLE).get("turn"):
        game.submit(*game.bot_move({WHITE: "default", BLACK: "default"}))
    return game


def laid_out(piles, oases=(), homes=HOMES, lead=2, **params):
    game = start(**params)
    table = Table(state_of(game), Seeded(""))
    table.set("lead", lead)
    table.set("green", [at(spot) for spot in (*oases, *homes)])
    battle.settle(table, {at(spot): Pile(*pile) for spot, pile in (homes | piles).items()})
    return game


def do(game, verb, **values):
    seat = game.awaited[0]
    window = next((offer.window for offer in game.offers(seat) if offer.verb == verb), "")
    game.submit(seat, Action(verb, values, window))


def pick(game, spot, verb="pick"):
    do(game, verb, pile=token_of(at(spot)))


def destack(game, source, *chips):
    pick(game, source)
    for chip in chips:
        do(game, "lay", at=at(chip))
    do(game, "done")


def chips(game):
    """Every pile but the two homes."""
    piles = {(x / 1000, y / 1000): pile for (x, y), pile in piles_of(game.view(WATCHER)).items()}
    return {spot: pile for spot, pile in piles.items() if spot not in HOMES}


def both(game, name):
    return [game.view(TABLE).get(f"{name}.{seat}") for seat in (WHITE, BLACK)]


def verbs(game):
    return [offer.verb for offer in game.offers(game.awaited[0])]


def lines(game):
    return [with_names(line.text, ["White", "Black"]) for line in game.log(TABLE)]
