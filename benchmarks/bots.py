"""The Hunt 2.0 at four seats against two research toolkits, by CPU time."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

import pyspiel
import rlcard

from benchmarks.figures import Figure
from benchmarks.site import sample_version
from designlab.designs.content import Content
from designlab.designs.referee.bot_plays import simulate
from tests.browser.server import Server

RUNS = 5
PLAYERS = 4
# About a second's work each.
HUNT_GAMES, UNO_GAMES, EIGHTS_GAMES, DEFAULT_BOT_GAMES = 40, 800, 600, 100


def play_the_hunt(content: Content, seed: int) -> int:
    return simulate(content, players=PLAYERS, games=HUNT_GAMES, seed=seed, bot="random").decisions


def play_uno(seed: int) -> int:
    """A bare loop: RLCard's own agents and `run` would only slow it."""
    rng, env, decisions = Random(seed), rlcard.make("uno", config={"seed": seed}), 0
    for _ in range(UNO_GAMES):
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
    return decisions


def play_crazy_eights(seed: int) -> int:
    """Each decision builds its player's view, as in the other two. Chance is no decision."""
    rng, game, decisions = Random(seed), pyspiel.load_game("crazy_eights", {"players": PLAYERS}), 0
    for _ in range(EIGHTS_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                decisions += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def rate_of(play: Callable[[int], int], seed: int) -> float:
    start = time.process_time()
    return play(seed) / (time.process_time() - start)


def measure(server: Server) -> Iterator[Figure]:
    content = sample_version("the-hunt", "2.0").content
    contestants = partial(play_the_hunt, content), play_uno, play_crazy_eights
    runs = [[rate_of(play, seed) for play in contestants] for seed in range(1, RUNS + 1)]
    hunt, uno, eights = map(median, zip(*runs, strict=True))
    yield Figure("The Hunt, decisions of random bots", hunt, "/s")
    yield Figure("RLCard's Uno, decisions", uno, "/s")
    yield Figure("OpenSpiel's crazy_eights, decisions", eights, "/s")
    yield Figure("The Hunt against Uno", hunt / uno, "×", at_least=1)
    played = simulate(content, players=PLAYERS, games=DEFAULT_BOT_GAMES, seed=1)
    yield Figure("The Hunt, games of the default bot", played.games / played.cpu_seconds, "/s")
