from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.oases import PLUGIN
from tests.games.samples.oases.sand import design


def test_short_games_conform():
    check_referee(PLUGIN, design(max_turns="6"))


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design(max_turns="6"))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, design(max_turns="12"), mode, players=2)


@pytest.mark.slow
def test_whole_games_conform_and_a_hundred_random_ones_end():
    check_referee(PLUGIN, design())
    check_referee(PLUGIN, design(siege="false", min_spend="0", attrition="mover"))
    summary = Simulation(PLUGIN, design(), 2, seed=1, bot="random").run(100)
    assert set(summary.endings) <= set(PLUGIN.endings)
