from itertools import combinations
from math import dist

from games.engine import TABLE
from games.engine.conformance.runs import play_out
from games.samples.oases import PLUGIN
from tests.games.samples.oases.sand import BLACK, WHITE, both, chips, design, laid_out, lines


def bot_spends(game, beads=1):
    before = game.view(TABLE).get("lead")
    while game.view(TABLE).get("lead") < before + beads:
        game.submit(WHITE, game.bot_action(WHITE))


def test_it_takes_the_nearest_oasis_before_it_attacks():
    game = laid_out({(0, 0): (WHITE, 5), (0, 2): (BLACK, 1)}, [(0, 0), (2.5, 0), (-3.5, 0)])
    bot_spends(game)
    assert lines(game)[-1] == "White de-stacks 3 chips and occupies an Oasis."
    assert (2.5, 0) in chips(game)


def test_it_stacks_spare_chips_at_the_start_of_an_attack():
    piles = {(-1, 0): (WHITE, 3), (0, 0): (WHITE, 1), (2, 0): (BLACK, 1)}
    game = laid_out(piles, [(-1, 0)])
    bot_spends(game, 2)
    assert "White stacks a pile of 3." in lines(game)
    assert both(game, "chips") == [5, 1]


def test_with_nothing_in_reach_it_founds_or_marches():
    game = laid_out({(0, 0): (WHITE, 5)})
    bot_spends(game)
    assert lines(game)[-1] == "White founds an Oasis."
    game = laid_out({(0, 0): (WHITE, 3)}, [(0, 0)])
    bot_spends(game)
    assert list(chips(game)) == [(0, 0), (1, 0), (2, 0)]


def test_nothing_overlaps_after_a_game_and_every_bead_was_spent():
    game = play_out(PLUGIN, design(max_turns="16"), "digital", 2, "1", "default").game
    view = game.view(TABLE)
    spots = {tuple(row[:2]) for row in (*view.get("piles"), *view.get("green"))}
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 950
    assert game.result.measures["beads_held_back"] == 0
