from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.fifty_two_strong import PLUGIN
from tests.games.notebooks import notebook_design


def design(**params):
    return notebook_design("games.samples.fifty_two_strong", "reconstruction", **params)


@pytest.mark.parametrize("level", [1, 3])
def test_games_conform(level):
    check_referee(PLUGIN, design(level=level))


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design())


@pytest.mark.parametrize("mode", ["digital", "scorepad"])
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, design(), mode, players=1)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "default"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_thousand_games_end(level, bot):
    summary = Simulation(PLUGIN, design(level=level), 1, 1, bot).run(1000)
    assert summary.endings.keys() <= {*PLUGIN.endings}
