from pathlib import Path

import pytest

from games.engine import Simulation
from games.engine.conformance import Secrets, check_hash_seeds, check_playthrough, check_referee
from games.samples.trick_or_treat import PLUGIN
from tests.games.notebooks import notebook_design

# Naming a card tells everyone whether it was there, and a 4 whether its roller has a set.
GUESSES = ["ask", "ask_marked", "ask_rank", "ask_suit", "steal", "steal_marked", "look_for_sets"]
SECRETS = Secrets(reveals=GUESSES)


def design(**params):
    return notebook_design("games.samples.trick_or_treat", "1.0", **params)


def test_games_conform():
    check_referee(PLUGIN, design(max_turns=30), SECRETS, players=[3])


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, design(max_turns=20))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, design(max_turns=40), mode, players=3)


@pytest.mark.slow
@pytest.mark.parametrize("players", PLUGIN.players)
def test_a_thousand_random_games_end(players):
    variant = design(max_turns=60, hand_limit=12, fortify_forced="off")
    check_referee(PLUGIN, variant, SECRETS, players=[players])
    summary = Simulation(PLUGIN, design(), players, 1, "random").run(1000)
    assert summary.endings.keys() <= {*PLUGIN.endings}
