"""From running `serve` on a data folder that it has served before, to the whole home page."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.site import Visitor, running
from tests.browser.server import Server

RUNS = 3


def seconds_to_start(server: Server) -> float:
    start = time.perf_counter()
    with running(server, with_worker=True):
        Visitor(server).milliseconds_for("/")
        return time.perf_counter() - start


def measure(server: Server) -> Iterator[Figure]:
    _, *later = (seconds_to_start(server) for _ in range(1 + RUNS))
    yield Figure("A second start", median(later), "s", under=3)
