"""Playing any sheet to its end at a real table, by chance."""

from random import Random

from games import sheet
from games.engine import TABLE, Design, Game, Number, Text
from games.sheet.checker import check
from games.sheet.checker.materials import Materials

MOST_MOVES = 6_000


def materials(parameters=None, **lists):
    return Materials(parameters or {}, lists)


def complaints(text, materials):
    checked = check(text, materials)
    return [str(each) for each in (*checked.mistakes, *checked.warnings)]


def played_out(text, materials, mode="digital", players=None, seed="1"):
    design = Design(materials.parameters, materials.lists)
    data = sheet.sheet_data(text, design)
    plugin = sheet.OWN_SHEET.for_sheet(data)
    players = players or min(plugin.players, key=lambda count: abs(count - 3))
    game = Game.start(plugin, mode, Design(design.params, design.lists, data), players, seed=seed)
    rng = Random(seed)
    for _ in range(MOST_MOVES):
        if game.result:
            return game
        seats = [TABLE] if game.referee.shared else range(players)
        moves = [(seat, offer) for seat in seats for offer in game.offers(seat, to_bot=True)]
        seat, offer = rng.choice(moves)
        action = game.referee.random_action(game.view(seat), offer, rng)
        for name, field in offer.fields.items():
            if isinstance(field, Number) and field.high - field.low > 1_000_000:
                action.values[name] = str(rng.randint(10, 40))
            elif isinstance(field, Text):
                action.values[name] = "A word"
        game.submit(seat, action)
    raise AssertionError("It did not end.")
