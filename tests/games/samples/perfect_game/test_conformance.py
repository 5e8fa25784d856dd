from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import check_hash_seeds, check_playthrough, check_referee
from games.samples.perfect_game import PLUGIN
from tests.games.samples.perfect_game.lanes import VERSIONS, design

OTHER_RULINGS = [
    ("cards-chits", {"turned_strike": "strike", "hard_splits": "on", "hand_size": "5"}),
    ("dex-drop", {"straddle": "between", "band_value": "high"}),
    *(("plus", {"gear": gear, "luck_die": "on"}) for gear in ("blind", "pick", "won")),
]


@pytest.mark.parametrize("version", VERSIONS)
def test_every_branch_conforms(version):
    check_referee(PLUGIN, design(version), players=[2])


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design("cards-chits"))


@pytest.mark.parametrize(
    ("version", "mode"),
    [("cards-chits", "digital"), ("plus", "digital"), ("dex-walls", "scorepad")],
)
def test_the_saved_game_still_plays_the_same(version, mode):
    path = Path(__file__).with_name(f"playthrough-{version}-{mode}.txt")
    check_playthrough(path, PLUGIN, design(version), mode, players=2)


@pytest.mark.slow
@pytest.mark.parametrize(("version", "params"), OTHER_RULINGS)
def test_the_other_rulings_conform(version, params):
    check_referee(PLUGIN, design(version, **params))


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
def test_a_thousand_random_games_end_at_every_player_count(version):
    check_referee(PLUGIN, design(version))
    for players in PLUGIN.players:
        summary = Simulation(PLUGIN, design(version), players, seed=1, bot="random").run(1_000)
        assert summary.endings == {"ten_frames": 1_000}
