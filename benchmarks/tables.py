"""25 four-seat tables of The Hunt, at 12.5 moves a second in all."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure
from benchmarks.phones import Phone
from benchmarks.site import designer, running, session_of, the_hunt
from designlab.designs.models import Version
from designlab.designs.refereeing import plugin_of
from designlab.simulations.starting import cancel_simulations, start_simulation
from designlab.tables.log import appending
from designlab.tables.models import Table
from designlab.tables.starting import begin, open_table
from tests.browser.server import Server

TABLES, SEATS = 25, 4
MOVES_A_TABLE = 20
SECONDS_BETWEEN_MOVES = 2
# A seat that has not seen a move by then has lost it. The stream's heartbeat would hide that.
LOST_AFTER_SECONDS = 5
SIMULATED_GAMES = 20_000


class Move(NamedTuple):
    # When the tap was due, so that a server that falls behind is charged for the wait.
    due: float
    revision: int
    others: list[Phone]


class Evening(NamedTuple):
    # From each tap until each other seat had a page that showed it.
    seconds: list[float]
    lost: int
    moves_a_second: float
    megabytes: float
    share_of_a_core: float


def open_hunt_table(version: Version) -> Table:
    plugin = plugin_of(version.content)
    return open_table(version.game, version, plugin, mode="digital", seats=SEATS)


def play_into_the_game(table: Table, moves: int) -> None:
    """So that its pages have a log to show."""
    table.refresh_from_db()
    begin(table)
    with appending(table) as game:
        for _ in range(moves):
            move = game.bot_move(dict.fromkeys(range(SEATS), "random"))
            assert move
            game.submit(*move, seconds=0)


async def play(phones: list[Phone], start: float, rng: Random) -> list[Move]:
    """Tables are not in step, so by chance several often move at once."""
    moves, start = [], start + rng.uniform(0, SECONDS_BETWEEN_MOVES)
    for number in range(MOVES_A_TABLE):
        due = start + SECONDS_BETWEEN_MOVES * (number + rng.uniform(0, 0.5))
        await asyncio.sleep(due - time.perf_counter())
        revision = max(phone.revision for phone in phones)
        async with asyncio.timeout(60):
            while not (ready := [p for p in phones if p.revision == revision and p.has_a_move]):
                await asyncio.sleep(0.005)
        await ready[0].move(rng)
        assert ready[0].revision == revision + 1, "The move changed nothing."
        moves.append(Move(due, revision + 1, [phone for phone in phones if phone is not ready[0]]))
    return moves


async def seat_players(server: Server, table: Table, moves: int) -> list[Phone]:
    """The first is the host, whose page has more on it."""
    host = await asyncio.to_thread(lambda: session_of(designer("host")))
    phones = [Phone(server.port, None if seat else host) for seat in range(SEATS)]
    for seat, phone in enumerate(phones, start=1):
        await phone.join(table.code, f"Player {seat} of {table.pk}")
    await asyncio.to_thread(play_into_the_game, table, moves)
    for phone in phones:
        await phone.catch_up(table.revision)
    return phones


async def evening(server: Server, tables: list[Table]) -> Evening:
    rng, web = Random(1), psutil.Process(server.process.pid)
    groups = [await seat_players(server, table, rng.randint(20, 120)) for table in tables]
    everyone = [phone for group in groups for phone in group]
    memory = []
    async with asyncio.TaskGroup() as jobs:
        streams = [jobs.create_task(phone.listen()) for phone in everyone]
        await asyncio.sleep(1)
        start = time.perf_counter()
        web.cpu_percent()
        games = [jobs.create_task(play(group, start, Random(rng.random()))) for group in groups]
        while not all(game.done() for game in games):
            memory.append(web.memory_info().rss)
            await asyncio.sleep(0.5)
        busy = web.cpu_percent() / 100
        await asyncio.sleep(LOST_AFTER_SECONDS)
        for stream in streams:
            stream.cancel()
    await asyncio.gather(*(phone.close() for phone in everyone))
    moves = [game.result() for game in games]
    waits = [
        (phone.time_of_seeing(move.revision) or float("inf")) - move.due
        for own in moves
        for move in own
        for phone in move.others
    ]
    lost = sum(wait > LOST_AFTER_SECONDS for wait in waits)
    pace = sum((len(own) - 1) / (own[-1].due - own[0].due) for own in moves)
    return Evening(waits, lost, pace, max(memory) / 1e6, busy)


def evening_of(server: Server, version: Version, *, with_worker: bool) -> Evening:
    tables = [open_hunt_table(version) for _ in range(TABLES)]
    with running(server, with_worker=with_worker):
        return asyncio.run(evening(server, tables))


def p95(found: Evening) -> float:
    return 1000 * quantiles(found.seconds, n=20)[-1]


def described(found: Evening) -> str:
    return (
        f"median {1000 * median(found.seconds):.0f} ms; {found.moves_a_second:.1f} moves a second; "
        f"web process at {found.share_of_a_core:.0%} of a core"
    )


def measure(server: Server) -> Iterator[Figure]:
    version = the_hunt(designer("host"))
    quiet = evening_of(server, version, with_worker=False)
    yield Figure("Tap to other seats, p95", p95(quiet), "ms", under=150, remark=described(quiet))
    yield Figure("Deliveries lost", quiet.lost, at_most=0, remark=f"of {len(quiet.seconds):,}")
    yield Figure("Web process's memory", quiet.megabytes, "MB", under=300)

    simulation = start_simulation(version, SEATS, games=SIMULATED_GAMES)
    busy = evening_of(server, version, with_worker=True)
    simulation.refresh_from_db()
    assert 0 < simulation.games_played < simulation.games, "The bots did not play throughout."
    cancel_simulations(version.game, [simulation])
    yield Figure("With a simulation running, p95", p95(busy), "ms", remark=described(busy))
    played = f"of {len(busy.seconds):,}; bots played {simulation.games_played:,} games"
    yield Figure("With a simulation running, deliveries lost", busy.lost, at_most=0, remark=played)
    yield Figure("With a simulation running, memory", busy.megabytes, "MB", under=300)
