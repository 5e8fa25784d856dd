from pearl_diver import PLUGIN

from games.engine import Design, Game
from games.engine.conformance import check_referee

FINDS = [
    {"key": "oyster", "name": "Oyster", "quantity": 4, "cells": {"Pearls": "2", "Bites": "no"}},
    {"key": "shark", "name": "Shark", "cells": {"Pearls": "0", "Bites": "yes"}},
]


def test_it_conforms():
    check_referee(PLUGIN, Design(lists={"Finds": FINDS}))


def test_surfacing_keeps_the_haul():
    game = Game.start(PLUGIN, "digital", Design(lists={"Finds": FINDS[:1]}), players=2)
    for verb in ("dive", "dive", "surface"):
        offer = next(offer for offer in game.offers(0) if offer.verb == verb)
        game.submit(0, offer.action())
    assert game.view(0).get("pearls.0") == 4
    assert game.awaited == (1,)
