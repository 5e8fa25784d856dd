from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.strays import PLUGIN
from games.samples.strays.steps import GRAMMAR
from tests.games.notebooks import with_cells
from tests.games.samples.strays.street import design


def test_games_conform():
    check_referee(PLUGIN, design(max_rounds=6), players=[2, 4])


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design(max_rounds=4))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, design(max_rounds=6), mode, players=3)


@pytest.mark.parametrize("scope", ["all", "pair"])
def test_any_step_can_be_shared(scope):
    version = design(max_rounds=8)
    for card, (_, example) in zip(version.lists["Cards"], GRAMMAR.values(), strict=False):
        version = with_cells(version, "Cards", card.name, Effect=f"{scope} {example}")
    for bot in ("random", "default"):
        assert Simulation(PLUGIN, version, 3, 1, bot).run(10).endings.keys() <= {*PLUGIN.endings}


@pytest.mark.slow
@pytest.mark.parametrize("players", PLUGIN.players)
def test_a_thousand_random_games_end(players):
    check_referee(PLUGIN, design(rain_mode="no_move"), games=3, players=[players])
    summary = Simulation(PLUGIN, design(), players, 1, "random").run(1000)
    assert summary.endings.keys() <= {*PLUGIN.endings}
