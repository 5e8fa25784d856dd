"""Queueing simulations. Nothing here plays a game: that would stall the site's other requests."""

from contextlib import suppress

import msgspec
from django.db import transaction

from designlab import limits
from designlab.designs.drafts import lock_history
from designlab.designs.history import versions_of
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.simulations.chunks import CHUNK_GAMES, play_chunk, prepared
from designlab.simulations.finding import bot_plugin, fingerprint, simulations_of, usual_players
from designlab.simulations.models import Simulation

USUAL_GAMES = 500
# Below any other task, and the samples' below those that someone is waiting for.
PRIORITY, SAMPLE_PRIORITY = -10, -50


@transaction.atomic
def start_simulation(
    version: Version, players: int | None = None, *, games: int = USUAL_GAMES, seed: int = 1
) -> Simulation:
    """Gives the simulation that there is already, unless it failed."""
    content = version.content
    plugin = bot_plugin(content)
    if not plugin:
        raise Refusal(f"Bots cannot play {version}: it has no referee that knows its rules.")
    if not 1 <= games <= limits.SIMULATED_GAMES:
        raise Refusal(f"A simulation plays 1 to {limits.SIMULATED_GAMES:,} games, not {games:,}.")
    players = usual_players(plugin) if players is None else players
    lock_history(version.game)
    for earlier in simulations_of(version):
        if (earlier.players, earlier.games, earlier.seed) == (players, games, seed):
            if not earlier.error:
                return earlier
            Simulation.objects.filter(pk=earlier.pk, version__game=version.game).delete()

    snapshot = msgspec.structs.replace(content, rules="", section_keys=())
    simulation = Simulation(
        version=version,
        snapshot=msgspec.json.encode(snapshot).decode(),
        fingerprint=fingerprint(content, plugin),
        players=players,
        games=games,
        seed=seed,
    )
    try:
        prepared(simulation)
    except Refusal as refusal:
        raise Refusal(f"Bots cannot play {version}. {refusal}") from refusal
    simulation.save()
    queued = play_chunk.using(priority=SAMPLE_PRIORITY if version.game.is_sample else PRIORITY)
    for first_game in range(0, games, CHUNK_GAMES):
        queued.enqueue(simulation.pk, first_game)
    return simulation


@transaction.atomic
def simulate_samples() -> None:
    """In the samples' order, and each one's newest versions first: those are what Compare opens."""
    for game in Game.objects.filter(is_sample=True).order_by("pk"):
        for version in reversed(versions_of(game)):
            with suppress(Refusal):
                start_simulation(version)
