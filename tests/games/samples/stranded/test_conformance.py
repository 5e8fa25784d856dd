from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.stranded import PLUGIN
from tests.games.samples.stranded.beach import design


def test_short_games_conform():
    check_referee(PLUGIN, design(max_rounds=4, spacing=0, defender_takes="true"), players=[2, 6])


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design(max_rounds=2))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    rounds = 100 if mode == "digital" else 4
    check_playthrough(path, PLUGIN, design(max_rounds=rounds), mode, players=3)


@pytest.mark.slow
@pytest.mark.parametrize("players", PLUGIN.players)
def test_a_thousand_random_games_end(players):
    check_referee(PLUGIN, design(defender_takes="true"), players=[players])
    summary = Simulation(PLUGIN, design(), players, 1, "random").run(1000)
    assert summary.endings.keys() <= {*PLUGIN.endings}
