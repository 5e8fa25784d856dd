"""The worker's side. Every game has its own seed, so playing a chunk twice does no harm."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from designlab.designs.simulating import seat_bots
from designlab.simulations.models import Simulation
from games import engine

# About a second's work, so that more urgent tasks never wait long.
CHUNK_GAMES = 25
STALE_AFTER = timedelta(minutes=1)


def prepared(simulation: Simulation) -> engine.Simulation:
    return seat_bots(
        simulation.content,
        simulation.players,
        simulation.seed,
        simulation.bot,
        simulation.overrides,
    )


@task()
def play_chunk(simulation_id: int, first_game: int) -> None:
    running = Simulation.objects.filter(pk=simulation_id, result="", error="")
    if not (simulation := running.first()):
        return
    games = range(first_game, min(first_game + CHUNK_GAMES, simulation.games))
    try:
        bots = prepared(simulation)
        tally = bots.chunk(games)
    except Exception as error:  # A plug-in's bug ends its simulation, and the page says why.
        running.update(error=str(error) or type(error).__name__)
        return
    with transaction.atomic():
        if simulation := running.select_for_update().first():
            _add(simulation, bots, games, tally)


def tidy_chunk_tasks() -> None:
    """A task fails only for a passing cause, such as a busy database, so it is queued again."""
    tasks = DBTaskResult.objects.filter(task_path=play_chunk.module_path)
    failed = tasks.filter(status=TaskResultStatus.FAILED)
    failed.filter(started_at__lte=timezone.now() - STALE_AFTER).update(
        status=TaskResultStatus.READY
    )
    tasks.filter(status=TaskResultStatus.SUCCESSFUL).delete()


def drop_waiting_chunks(simulation_id: int) -> None:
    DBTaskResult.objects.filter(
        task_path=play_chunk.module_path,
        status=TaskResultStatus.READY,
        args_kwargs__args__0=simulation_id,
    ).delete()


def _add(
    simulation: Simulation, bots: engine.Simulation, games: range, tally: engine.Tally
) -> None:
    stored = {"tally": msgspec.json.encode(tally).decode()}
    _, is_new = simulation.chunks.get_or_create(first_game=games.start, defaults=stored)
    simulation.games_played += len(games) if is_new else 0
    if simulation.games_played == simulation.games:
        chunks = simulation.chunks.order_by("first_game")
        tallies = [msgspec.json.decode(chunk.tally, type=engine.Tally) for chunk in chunks]
        simulation.result = msgspec.json.encode(bots.summary(tallies)).decode()
        chunks.delete()
    simulation.save(update_fields=["games_played", "result"])
