from pathlib import Path

import pytest
from msgspec.structs import replace

from games.engine import Simulation
from games.engine.conformance import Secrets, check_hash_seeds, check_playthrough, check_referee
from games.samples.language_match import PLUGIN
from tests.games.notebooks import notebook_design

# A card's front is public, so turning one over or asking about it shows which card it is.
SECRETS = Secrets(reveals=["flip", "next_question"])


def short(label, **params):
    design = notebook_design("games.samples.language_match", label, quiz="always", **params)
    return replace(design, lists={**design.lists, "Stack": design.lists["Stack"][:10]})


@pytest.mark.parametrize("design", [short("1.0", hard_words="on"), short("2.0")])
def test_games_conform(design):
    check_referee(PLUGIN, design, SECRETS, players=[2, 5])


def test_a_seed_gives_the_same_game_in_any_process():
    check_hash_seeds(PLUGIN, short("2.0"))


@pytest.mark.parametrize("mode", PLUGIN.modes)
def test_the_saved_game_still_plays_the_same(mode):
    path = Path(__file__).with_name(f"playthrough-{mode}.txt")
    check_playthrough(path, PLUGIN, short("2.0"), mode, players=3)


@pytest.mark.slow
@pytest.mark.parametrize("players", PLUGIN.players)
def test_a_thousand_random_games_end(players):
    for label, params in (("1.0", {"hard_words": "on"}), ("2.0", {})):
        design = notebook_design("games.samples.language_match", label, **params)
        summary = Simulation(PLUGIN, design, players, 1, "random").run(1000)
        assert summary.endings.keys() <= {*PLUGIN.endings}
