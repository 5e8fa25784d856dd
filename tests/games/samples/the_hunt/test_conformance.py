from pathlib import Path

import pytest

from games.engine.conformance import Secrets, check_hash_seeds, check_playthrough, check_referee
from games.samples.the_hunt import PLUGIN
from tests.games.samples.the_hunt.hunt import CASHING, design

SECRETS = Secrets(choices=["discard"])


@pytest.mark.parametrize("version", ["1.0", "2.0", "3.1"])
def test_short_games_conform(version):
    check_referee(PLUGIN, design(version, max_phases="2"), SECRETS, players=[2, 6])


@pytest.mark.slow
@pytest.mark.parametrize("version", CASHING)
def test_whole_games_conform_at_every_player_count(version):
    check_referee(PLUGIN, design(version), SECRETS)


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design("1.0", max_phases="2"))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, design("3.1", target="30"), mode, players=3)
