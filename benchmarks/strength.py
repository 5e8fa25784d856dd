"""The search bot's share of wins in a rotating seat against random players."""

from collections.abc import Iterator
from math import sqrt

from benchmarks.figures import Figure
from benchmarks.sheets import design_of
from games.engine import Simulation
from games.sheet import OWN_SHEET
from tests.browser.server import Server

# Players, games, and the share that it should win.
CONTESTS = {
    "pig": (2, 100, 0.85),
    "no-thanks": (4, 200, 0.95),
    "connect-four": (2, 200, 0.95),
    "courtiers": (4, 600, 0.45),
    "hearts": (4, 300, 0.40),
}


def measure(server: Server) -> Iterator[Figure]:
    for name, (players, games, target) in CONTESTS.items():
        simulation = Simulation(OWN_SHEET, design_of(name), players, 1, against="random")
        share = simulation.run(games, workers=2).win_share or 0.0
        error = sqrt(share * (1 - share) / games)
        remark = f"{games} games of {players} players, standard error {error:.3f}"
        yield Figure(f"Wins of {name}", share, at_least=target, remark=remark)
