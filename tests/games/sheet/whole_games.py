"""Playing any sheet to its end at a real table, by chance."""

from random import Random

from games.engine import TABLE, Design, Game, Number, Text
from games.sheet import OWN_SHEET, sheet_data
from games.sheet.checker import check
from games.sheet.checker.materials import Materials
from games.sheet.machine.machine import TOO_LONG
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import program_for
from games.sheet.random_play import random_game

MOST_MOVES = 6_000


def materials(parameters=None, **lists):
    return Materials(parameters or {}, lists)


def complaints(text, materials):
    checked = check(text, materials)
    return [str(each) for each in (*checked.mistakes, *checked.warnings)]


def simulated(text, materials, players=3):
    """The same with no table, which is many times quicker. Gives its ending."""
    checked = check(text, materials)
    players = min(checked.players, key=lambda count: abs(count - players))
    game = random_game(lay_out(program_for(text, materials), players), Random(1))
    try:
        while True:
            next(game)
    except StopIteration as end:
        ending = end.value.ending
    assert ending != TOO_LONG
    return ending


def played_out(text, materials, mode="digital", players=None, seed="1"):
    design = Design(materials.parameters, materials.lists)
    data = sheet_data(text, design)
    plugin = OWN_SHEET.for_sheet(data)
    players = players or min(plugin.players, key=lambda count: abs(count - 3))
    game = Game.start(plugin, mode, Design(design.params, design.lists, data), players, seed=seed)
    rng = Random(seed)
    for _ in range(MOST_MOVES):
        if game.result:
            return game
        seats = [TABLE] if game.referee.shared else range(players)
        moves = [(seat, offer) for seat in seats for offer in game.offers(seat) if not offer.aside]
        seat, offer = rng.choice(moves)
        action = game.referee.random_action(game.view(seat), offer, rng)
        for name, field in offer.fields.items():
            if isinstance(field, Number) and field.high - field.low > 1_000_000:
                action.values[name] = str(rng.randint(10, 40))
            elif isinstance(field, Text):
                action.values[name] = "A word"
        game.submit(seat, action)
    raise AssertionError("It did not end.")
