"""Three example sheets against OpenSpiel on the same games, by CPU time."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from benchmarks.figures import Figure
from games.engine import Design, Simulation
from games.sheet import OWN_SHEET, sheet_data
from games.sheet.search.searcher import USUAL_EFFORT
from tests.browser.server import Server
from tests.games.sheet.examples import example

RUNS = 7
SEARCHED_GAMES = 10


class Contest(NamedTuple):
    title: str
    theirs: str
    players: int
    # About half a second's work.
    games: int
    target: float


CONTESTS = {
    "pig": Contest("Pig", "pig(players=2,winscore=100)", 2, 2_000, 0.6),
    "hearts": Contest("Hearts", "hearts(pass_cards=False)", 4, 1_000, 0.25),
    "connect-four": Contest("Connect Four", "connect_four", 2, 4_000, 0.15),
}


def design_of(name: str) -> Design:
    text, design = example(name)
    return Design(design.params, design.lists, sheet_data(text, design))


def play_ours(name: str, seed: int, bot: str = "random", games: int = 0) -> int:
    contest = CONTESTS[name]
    simulation = Simulation(OWN_SHEET, design_of(name), contest.players, seed, bot)
    return simulation.run(games or contest.games).decisions


def play_theirs(name: str, seed: int) -> int:
    """A bare loop, which builds no observation and measures nothing. Chance is no decision."""
    rng, game, decisions = Random(seed), pyspiel.load_game(CONTESTS[name].theirs), 0
    for _ in range(CONTESTS[name].games):
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def search_theirs(native: bool, seed: int) -> int:
    game, decisions = pyspiel.load_game("connect_four"), 0
    if native:
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(game, rollouts, 2.0, USUAL_EFFORT, 1_000, False, seed, False)
    else:
        luck = np.random.RandomState(seed)
        rollouts = mcts.RandomRolloutEvaluator(1, luck)
        bot = mcts.MCTSBot(game, 2.0, USUAL_EFFORT, rollouts, solve=False, random_state=luck)
    for _ in range(SEARCHED_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(bot.step(state))
            decisions += 1
    return decisions


def rate_of(play: Callable[[int], int], seed: int) -> float:
    start = time.process_time()
    return play(seed) / (time.process_time() - start)


def measure(server: Server) -> Iterator[Figure]:
    for name, contest in CONTESTS.items():
        contestants = partial(play_ours, name), partial(play_theirs, name)
        runs = [[rate_of(play, seed) for play in contestants] for seed in range(RUNS)]
        ours, theirs = map(median, zip(*runs, strict=True))
        remark = f"{ours:,.0f} against {theirs:,.0f} decisions a second"
        ratio = median(one / other for one, other in runs)
        title = f"{contest.title} against OpenSpiel"
        yield Figure(title, ratio, "×", at_least=contest.target, remark=remark)
    searches = {
        f"{contest.title}, a decision of search": partial(play_ours, name, bot="search", games=3)
        for name, contest in CONTESTS.items()
    }
    searches["Connect Four, OpenSpiel's MCTS in Python"] = partial(search_theirs, False)
    searches["Connect Four, OpenSpiel's MCTS in C++"] = partial(search_theirs, True)
    for title, play in searches.items():
        yield Figure(title, 1_000 / rate_of(play, 1), "ms")
