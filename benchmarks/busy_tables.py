"""The same 100 tables, while a worker runs a simulation."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.site import designer, the_hunt
from benchmarks.tables import SEATS, described, evening_of, p95
from designlab.simulations.starting import cancel_simulations, start_simulation
from tests.browser.server import Server

SIMULATED_GAMES = 20_000


def measure(server: Server) -> Iterator[Figure]:
    version = the_hunt(designer("host"))
    simulation = start_simulation(version, SEATS, games=SIMULATED_GAMES)
    busy = evening_of(server, version, with_worker=True)
    simulation.refresh_from_db()
    assert 0 < simulation.games_played < simulation.games, "The bots did not play throughout."
    cancel_simulations(version.game, [simulation])
    yield Figure("Tap to other seats, p95", p95(busy), "ms", remark=described(busy))
    played = f"of {len(busy.seconds):,}; bots played {simulation.games_played:,} games"
    yield Figure("Deliveries lost", busy.lost, at_most=0, remark=played)
    yield Figure("Web process's memory", busy.megabytes, "MB", under=300)
