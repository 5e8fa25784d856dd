"""100 four-seat tables of The Hunt, at 50 moves a second in all."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import psutil
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.urls import reverse

from benchmarks.figures import Figure
from benchmarks.phones import Phone
from benchmarks.site import Visitor, designer, running, session_of, the_hunt
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import plugin_of
from designlab.tables.log import appending
from designlab.tables.models import Table
from designlab.tables.seating import join
from designlab.tables.starting import begin, open_table
from designlab.web.access import SEAT_TOKENS
from tests.browser.server import Server

TABLES, SEATS = 100, 4
MOVES_A_TABLE = 15
SECONDS_BETWEEN_MOVES = 2
# A seat that has not seen a move by then has lost it. The stream's heartbeat would hide that.
LOST_AFTER_SECONDS = 5
SIGN_INS = 200
SESSION = settings.SESSION_COOKIE_NAME

# For each seat: its table's id, its address and its phone's cookies.
Seated = list[tuple[int, str, dict[str, str]]]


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
    # The web process's, for each move and all that it sets off.
    cpu_ms: float
    kilobytes_a_push: float
    # The same process's CPU for one sign-in page, which shows how fast the computer is just then.
    sign_in_ms: float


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
        revision = moves[-1].revision if moves else phones[0].revision
        async with asyncio.timeout(60):
            while not (ready := [p for p in phones if p.revision == revision and p.has_a_move]):
                await asyncio.sleep(0.005)
        assert await ready[0].move(rng) == revision + 1, "The move changed nothing."
        moves.append(Move(due, revision + 1, [phone for phone in phones if phone is not ready[0]]))
    return moves


def seat_players(table: Table, moves: int) -> Seated:
    """The first is the host, whose page has more on it."""
    seated = []
    for seat in range(SEATS):
        link = join(table, f"Player {seat + 1} of {table.pk}")
        session = SessionStore(None if seat else session_of(designer("host"))[SESSION])
        session[SEAT_TOKENS] = [link.token]
        session.save()
        seated.append((table.pk, link.get_absolute_url(), {SESSION: session.session_key}))
    play_into_the_game(table, moves)
    return seated


def cpu_ms_of(process: psutil.Process) -> float:
    return 1000 * sum(process.cpu_times()[:2])


def bytes_pushed_to(phones: list[Phone]) -> int:
    return sum(phone.bytes_pushed for phone in phones)


def cpu_ms_for_sign_in(server: Server, web: psutil.Process) -> float:
    visitor, address = Visitor(server), reverse("sign_in")
    visitor.milliseconds_for(address)
    before = cpu_ms_of(web)
    for _ in range(SIGN_INS):
        visitor.milliseconds_for(address)
    return (cpu_ms_of(web) - before) / SIGN_INS


async def evening(server: Server, tables: list[Seated]) -> Evening:
    rng, web = Random(1), psutil.Process(server.process.pid)
    groups = [[Phone(server.port, *seat) for seat in table] for table in tables]
    everyone = [phone for group in groups for phone in group]
    memory = []
    async with asyncio.TaskGroup() as jobs:
        streams = [jobs.create_task(phone.listen()) for phone in everyone]
        async with asyncio.timeout(120):
            while not all(phone.is_listening for phone in everyone):
                await asyncio.sleep(0.1)
        await asyncio.sleep(1)
        start, cpu, pushed = time.perf_counter(), cpu_ms_of(web), bytes_pushed_to(everyone)
        games = [jobs.create_task(play(group, start, Random(rng.random()))) for group in groups]
        while not all(game.done() for game in games):
            memory.append(web.memory_info().rss)
            await asyncio.sleep(0.5)
        cpu, pushed = cpu_ms_of(web) - cpu, bytes_pushed_to(everyone) - pushed
        sign_in = await asyncio.to_thread(cpu_ms_for_sign_in, server, web)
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
    count = TABLES * MOVES_A_TABLE
    return Evening(
        waits, lost, pace, max(memory) / 1e6, cpu / count, pushed / count / SEATS / 1000, sign_in
    )


def evening_of(server: Server, version: Version, *, with_worker: bool) -> Evening:
    rng = Random(1)
    tables = [seat_players(open_hunt_table(version), rng.randint(20, 120)) for _ in range(TABLES)]
    with running(server, with_worker=with_worker):
        return asyncio.run(evening(server, tables))


def p95(found: Evening) -> float:
    return 1000 * quantiles(found.seconds, n=20)[-1]


def described(found: Evening) -> str:
    return (
        f"median {1000 * median(found.seconds):.0f} ms; {found.moves_a_second:.1f} moves a second; "
        f"{found.kilobytes_a_push:.1f} KB a push"
    )


def measure(server: Server) -> Iterator[Figure]:
    version = the_hunt(designer("host"))
    quiet = evening_of(server, version, with_worker=False)
    ratio = f"{quiet.cpu_ms / quiet.sign_in_ms:.1f} × the sign-in page's {quiet.sign_in_ms:.1f} ms"
    yield Figure("Server CPU a move, all four seats", quiet.cpu_ms, "ms", at_most=10, remark=ratio)
    yield Figure("Tap to other seats, p95", p95(quiet), "ms", under=100, remark=described(quiet))
    yield Figure("Deliveries lost", quiet.lost, at_most=0, remark=f"of {len(quiet.seconds):,}")
    yield Figure("Web process's memory", quiet.megabytes, "MB", under=300)
