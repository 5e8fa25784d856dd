"""A simulation's games, in a few chunks that workers take up, play for a while and put back.

Every game has its own seed, so the result does not depend on who plays which, or on the pauses.
"""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from designlab.designs.referee.bot_plays import seat_bots
from designlab.simulations.models import RUNNING, Chunk, Simulation
from games import engine

# This many workers can share one simulation.
MOST_CHUNKS = 16
FEWEST_GAMES = 25
# A chunk that its worker has not come back to by then is free for any other.
HELD_FOR = timedelta(seconds=15)


def prepared(simulation: Simulation) -> engine.Simulation:
    return seat_bots(
        simulation.content,
        simulation.players,
        simulation.seed,
        simulation.bot,
        simulation.overrides,
    )


def cut_into_chunks(simulation: Simulation) -> None:
    games = simulation.games
    size = max(FEWEST_GAMES, -(-games // MOST_CHUNKS))
    Chunk.objects.bulk_create(
        Chunk(simulation=simulation, first_game=n, next_game=n, end_game=min(n + size, games))
        for n in range(0, games, size)
    )


def hold_free_chunk(simulation_id: int) -> Chunk | None:
    is_free = Q(held_until=None) | Q(held_until__lte=timezone.now())
    free = Chunk.objects.filter(is_free, simulation=simulation_id, next_game__lt=F("end_game"))
    for chunk in free.order_by(F("held_until").asc(nulls_first=True), "first_game"):
        if free.filter(pk=chunk.pk).update(held_until=timezone.now() + HELD_FOR):
            return chunk
    return None


def hold_again(chunk: Chunk) -> bool:
    """False if its simulation was cancelled, or another worker has played on."""
    as_left = Chunk.objects.filter(pk=chunk.pk, next_game=chunk.next_game)
    return bool(as_left.update(held_until=timezone.now() + HELD_FOR))


def tally_in(chunk: Chunk) -> engine.Tally:
    return msgspec.json.decode(chunk.tally or "{}", type=engine.Tally)


def add_games(chunk: Chunk, games: int, tally: engine.Tally) -> bool:
    """`tally` includes the earlier games. If two workers played the same ones, the first counts."""
    as_left = Chunk.objects.filter(pk=chunk.pk, next_game=chunk.next_game)
    chunk.next_game += games
    chunk.tally = msgspec.json.encode(tally).decode()
    with transaction.atomic():
        if not as_left.update(next_game=chunk.next_game, tally=chunk.tally):
            return False
        simulation = Simulation.objects.filter(pk=chunk.simulation_id)
        simulation.update(games_played=F("games_played") + games)
    return True


def sum_up_if_played(simulation_id: int) -> None:
    played = Simulation.objects.filter(RUNNING, pk=simulation_id, games_played=F("games"))
    if simulation := played.first():
        tallies = [tally_in(chunk) for chunk in simulation.chunks.order_by("first_game")]
        summary = prepared(simulation).summary(tallies)
        end_simulation(simulation_id, result=msgspec.json.encode(summary).decode())


@transaction.atomic
def end_simulation(simulation_id: int, *, result: str = "", error: str = "") -> None:
    Chunk.objects.filter(simulation=simulation_id).delete()
    Simulation.objects.filter(RUNNING, pk=simulation_id).update(result=result, error=error)
