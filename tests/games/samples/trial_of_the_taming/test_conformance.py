from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.trial_of_the_taming import PLUGIN
from tests.games.notebooks import notebook_design

FIRST, VARIANT = (
    notebook_design("games.samples.trial_of_the_taming", v) for v in ("1.0", "one-shift")
)


def test_games_conform():
    check_referee(PLUGIN, FIRST, players=[PLUGIN.players[0]])
    check_referee(PLUGIN, VARIANT, players=[4])


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, VARIANT, mode, players=3)


@pytest.mark.slow
def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, VARIANT)


@pytest.mark.slow
@pytest.mark.parametrize("players", PLUGIN.players)
def test_a_thousand_random_games_end(players):
    for design in (FIRST, VARIANT):
        check_referee(PLUGIN, design, players=[players])
        summary = Simulation(PLUGIN, design, players, 1, "random").run(1000)
        assert summary.endings.keys() <= {*PLUGIN.endings}
