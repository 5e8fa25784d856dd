"""Moves, tools, overrides, patches and undos in any order never leave a table stuck."""

from contextlib import suppress
from random import Random

import pytest

from games.engine import TABLE, MoveCard, Refused, SetCard, SetValue
from games.engine.conformance.runs import _answering
from games.sheet.table import SheetFault
from tests.games.sheet.examples import NAMES
from tests.games.sheet.table.played import Played, example_design, plugin_for

STEPS = 30


def meddled_with(design, mode, seed, steps=STEPS):
    rng, plugin = Random(seed), plugin_for(design)
    players = rng.choice(plugin.players[:4])
    game = _answering(rng, lambda answers: Played(design, players, mode, seed, answers).game)
    seats = [TABLE] if game.referee.shared else range(players)
    for _ in range(steps):
        seat = rng.choice(seats)
        with suppress(Refused, SheetFault):
            if game.result or rng.random() < 0.05:
                game.undo(seat)
            else:
                rng.choice([_move, _move, _move, _tool, _tool, _edit])(game, seat, rng)
        assert not game.screen(seat).fault
        assert game.result or _moves(game)
    return game


def _moves(game):
    return [
        (seat, offer) for seat in game.awaited for offer in game.offers(seat) if not offer.aside
    ]


def _move(game, seat, rng):
    _take(game, *rng.choice(_moves(game)), rng)


def _tool(game, seat, rng):
    _take(game, seat, rng.choice([offer for offer in game.offers(seat) if offer.aside]), rng)


def _take(game, seat, offer, rng):
    _answering(rng, game.submit, seat, game.referee.random_action(game.view(seat), offer, rng))


def _edit(game, seat, rng):
    counters = [name for name, slot in game.slots.items() if slot.shape == "counter"]
    places = [name for name, slot in game.slots.items() if slot.shape in ("pile", "hand", "row")]
    edits = [SetValue(name, str(rng.randint(-2, 9))) for name in counters[:4]]
    edits += [MoveCard(name, rng.choice(["", *places])) for name in places[:4]]
    for name, rows in game.rules.lists.items():
        one, other = rng.choice(rows), rng.choice(rows)
        edits += [SetCard(name, one.key, other.cells), SetCard(name, one.key, {}, rng.randrange(4))]
    if edits:
        _answering(rng, game.edit, seat, rng.choice(edits))


@pytest.mark.parametrize(
    "name", [n if n == "duel" else pytest.param(n, marks=pytest.mark.slow) for n in NAMES]
)
def test_an_example_takes_anything_in_every_mode(name):
    design = example_design(name)
    for mode in plugin_for(design).modes:
        assert meddled_with(design, mode, "1").verify() is None
