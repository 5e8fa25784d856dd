"""Choosing the bots' next move. Those that search do it in a process of their own.

In the web process they would hold Python's lock, and every other table would wait on it.
"""

import multiprocessing
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache

from games.engine import Action, Game
from games.engine.bots import thinker

# What the bots of one table have between them for a move, so that it comes within a second.
SECONDS = 0.6
# Each starts only when all the others are busy.
PROCESSES = 3


def bots_move(game: Game, seats: Collection[int]) -> tuple[int, Action] | None:
    bots = dict.fromkeys(seats, "default")
    if not game.has_slow_bot("default"):
        return game.bot_move(bots)
    task = (game.header, game.entries(), game.plugin, bots, SECONDS)
    try:
        return _thinkers().submit(thinker.bot_move, *task).result()
    except BrokenProcessPool:
        # One was killed, as when memory runs short.
        _thinkers.cache_clear()
        return _thinkers().submit(thinker.bot_move, *task).result()


def get_ready(game: Game) -> None:
    """While a person makes the first move, a process can start and compile the sheet."""
    if len(game) == 1 and game.has_slow_bot("default"):
        with suppress(BrokenProcessPool):
            _thinkers().submit(thinker.look, game.header, game.entries(), game.plugin)


def stop_thinking() -> None:
    """A signal ends the server without Python's own tidying, which then warns of a leak."""
    if _thinkers.cache_info().currsize:
        thinkers = _thinkers()
        _thinkers.cache_clear()
        thinkers.shutdown()


@cache
def _thinkers() -> ProcessPoolExecutor:
    # Forking a process that has threads or database connections is not safe.
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), thinker.begin)
