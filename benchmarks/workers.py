"""`simulate` on The Hunt 2.0 with two workers and with one, from the command's start to its end."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.figures import Figure
from tests.browser.server import Server

LEAST_SECONDS = 20
AIMED_SECONDS = 30
TRIAL_GAMES = 100


def simulate(server: Server, games: int, workers: int) -> tuple[dict[str, Any], float]:
    options = ["--players", 4, "--games", games, "--seed", 1, "--workers", workers, "--json"]
    start = time.perf_counter()
    summary = json.loads(server.command("simulate", "the-hunt", "2.0", *options))
    return summary, time.perf_counter() - start


def two_commands_at_once(server: Server, games: int) -> float:
    """They share nothing, so this is about the most that the computer's second core can give."""
    with ThreadPoolExecutor(2) as threads:
        halves = threads.map(lambda _: simulate(server, games // 2, 1), range(2))
        return max(seconds for _, seconds in halves)


def measure(server: Server) -> Iterator[Figure]:
    trial, _ = simulate(server, TRIAL_GAMES, 1)
    games = round(TRIAL_GAMES * AIMED_SECONDS / trial["cpu_seconds"])
    (by_one, one), (by_two, two) = (simulate(server, games, workers) for workers in (1, 2))
    assert by_one["decisions"] == by_two["decisions"], "The two jobs played different games."
    played = f"{by_one['cpu_seconds']:.1f} s of CPU; {games:,} games"
    yield Figure("One worker", one, "s", at_least=LEAST_SECONDS, remark=played)
    # The same games cost more CPU on a computer whose cores slow each other down.
    yield Figure("Two workers", two, "s", remark=f"{by_two['cpu_seconds']:.1f} s of CPU")
    yield Figure("Two against one", one / two, "×", at_least=1.7)
    yield Figure(
        "Two separate commands against one", one / two_commands_at_once(server, games), "×"
    )
