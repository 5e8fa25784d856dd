from pathlib import Path

import pytest
from msgspec.structs import replace

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.red_handed import PLUGIN
from tests.games.samples.red_handed.house import VERSIONS
from tests.games.samples.red_handed.test_secrets import SECRETS


@pytest.mark.parametrize("label", VERSIONS)
def test_every_version_conforms(label):
    check_referee(PLUGIN, VERSIONS[label], SECRETS, players=None if label == "3.3" else [4])


def test_the_scorepad_conforms_over_many_games():
    # Random taps end most of its games at once, so a few games would test little.
    scorepad = replace(PLUGIN, modes={"scorepad": PLUGIN.modes["scorepad"]})
    check_referee(scorepad, VERSIONS["3.3 survival"], games=40, players=[4, 6])


def test_a_seed_gives_one_game_in_any_process():
    check_hash_seeds(PLUGIN, VERSIONS["3.3"])


@pytest.mark.parametrize(("mode", "seed"), [("digital", "5"), ("scorepad", "338")])
def test_the_saved_playthrough_still_plays(mode, seed):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, VERSIONS["3.3"], mode, players=4, seed=seed)


@pytest.mark.slow
@pytest.mark.parametrize("label", VERSIONS)
def test_many_games_conform_and_end(label):
    check_referee(PLUGIN, VERSIONS[label], SECRETS, games=3)
    for players in PLUGIN.players:
        summary = Simulation(PLUGIN, VERSIONS[label], players, seed=1, bot="random").run(1_000)
        assert set(summary.endings) <= set(PLUGIN.endings)
