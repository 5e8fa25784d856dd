"""How soon Balance has something to say, and how long a live table waits for the search bot."""

import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.sheets import design_of
from designlab.analysis.balance.report import report_of
from designlab.designs.content import Content
from designlab.simulations.studies.balance import Study
from designlab.tables.thinking import bots_move
from games.balance.evidence import Evidence, merged
from games.engine import Game
from games.sheet import OWN_SHEET
from tests.browser.server import Server
from tests.designs.referee.sheets import example_content
from tests.simulations.lopsided import lopsided

LONGEST_WAIT = 40
LIVE_MOVES = 10


def seconds_to_a_finding(content: Content) -> float:
    began, evidence = time.monotonic(), Evidence()
    bench = Study(content).bench("1")
    while not report_of(evidence).findings and time.monotonic() - began < LONGEST_WAIT:
        evidence = merged(evidence, bench.play(evidence, 0.5))
    return time.monotonic() - began


def waits_for_bots(name: str) -> Iterator[float]:
    game = Game.start(OWN_SHEET, "digital", design_of(name), 4, seed="1")
    while len(game) <= LIVE_MOVES and not game.result:
        began = time.monotonic()
        move = bots_move(game, range(4))
        yield time.monotonic() - began
        assert move
        game.submit(*move)


def measure(server: Server) -> Iterator[Figure]:
    yield Figure(
        "First finding, a planted head start", seconds_to_a_finding(lopsided()), "s", under=10
    )
    yield Figure(
        "First finding, Duel", seconds_to_a_finding(example_content("duel")), "s", under=10
    )
    cold, *waits = (
        w for name in ("hearts", "deck-builder", "the-hunt") for w in waits_for_bots(name)
    )
    yield Figure("A bot's move, with its process to start", cold, "s")
    yield Figure("The slowest of its other moves", max(waits), "s", under=1)
