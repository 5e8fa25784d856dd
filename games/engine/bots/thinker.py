"""What runs in a process that thinks for the slow bots of live tables."""

import multiprocessing
import os
import signal
from collections.abc import Mapping
from threading import Thread

from games.engine.contract.referee import Plugin
from games.engine.contract.rules import Action
from games.engine.state.game import Game, Json


def begin() -> None:
    """It ends with the process that started it, even if that is killed, and not before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def bot_move(
    header: Json,
    entries: list[Json],
    plugin: Plugin | None,
    bots: Mapping[int, str],
    seconds: float,
) -> tuple[int, Action] | None:
    return Game(header, entries, plugin).bot_move(bots, seconds=seconds)


def look(header: Json, entries: list[Json], plugin: Plugin | None) -> None:
    Game(header, entries, plugin).offers(0)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
