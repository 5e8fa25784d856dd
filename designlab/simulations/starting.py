"""Queueing simulations. Nothing here plays a game: that would stall the site's other requests."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from django.db import transaction

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import has_own_sheet, table_options
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.simulations.chunks import cut_into_chunks, prepared
from designlab.simulations.finding import (
    EFFORT,
    bot_plugin,
    fingerprint,
    quick_settings,
    simulations_of,
    snapshot_of,
    unusual,
    usual_players,
    why_no_bots,
)
from designlab.simulations.models import RUNNING, Simulation
from games.engine import Plugin

USUAL_GAMES = 500
# Its bot searches, and takes hundreds of times as long.
GAMES_OF_A_SHEET = 100
# The samples that newcomers are pointed to. The rest get few games, so that a first start ends.
LEADING_SAMPLES = {"red-handed": USUAL_GAMES, "the-hunt": 200}
OTHER_SAMPLES_GAMES = 100


@transaction.atomic
def start_simulation(
    version: Version,
    players: int | None = None,
    *,
    games: int | None = None,
    overrides: Mapping[str, str] | None = None,
) -> Simulation:
    """By the default bot, from seed 1. Gives the one that there is already, unless it failed."""
    players = usual_players(plugin_for_bots(version)) if players is None else players
    games = usual_games(version.content) if games is None else games
    lock_history(version.game)
    for earlier in simulations_of(version, overrides):
        if (earlier.players, earlier.games, earlier.seed) == (players, games, 1):
            if not earlier.error:
                return earlier
            own = Simulation.objects.filter(version__game=version.game, experiment=None)
            own.filter(pk=earlier.pk).delete()
    changed = quick_settings(version.content) | unusual(version.content, overrides or {})
    return queue(
        Simulation(version=version, players=players, games=games, seed=1, overrides=changed)
    )


def usual_games(content: Content) -> int:
    return GAMES_OF_A_SHEET if has_own_sheet(content) else USUAL_GAMES


def plugin_for_bots(version: Version) -> Plugin:
    if plugin := bot_plugin(version.content):
        return plugin
    raise Refusal(f"Bots cannot play {version}. {why_no_bots(version.content)}")


def queue(simulation: Simulation) -> Simulation:
    """Check a new simulation against its version as that is now, save it and queue its games."""
    version, games = simulation.version, simulation.games
    simulation.fingerprint = fingerprint(version.content, plugin_for_bots(version))
    if not 1 <= games <= limits.SIMULATED_GAMES:
        raise Refusal(f"A simulation plays 1 to {limits.SIMULATED_GAMES:,} games, not {games:,}.")
    simulation.snapshot = snapshot_of(version.content)
    try:
        effort = prepared(simulation).settings.get(EFFORT, 0)
    except Refusal as refusal:
        raise Refusal(f"Bots cannot play {version}. {refusal}") from refusal
    if has_own_sheet(version.content) and effort > limits.EFFORT_IN_A_WORKER:
        raise Refusal(
            f"Here a bot takes at most {limits.EFFORT_IN_A_WORKER:,} playouts a decision, so that "
            "others' games can go on. The simulate command takes more."
        )
    simulation.save()
    cut_into_chunks(simulation)
    return simulation


@transaction.atomic
def cancel_simulations(game: Game, simulations: Iterable[Simulation]) -> None:
    """Forget those that are unfinished. A sample's go on, even if a copy of it shows them."""
    running = Simulation.objects.filter(RUNNING, version__game=game)
    running.filter(pk__in=[one.pk for one in simulations]).delete()


@transaction.atomic
def simulate_samples() -> None:
    """Each one's newest versions first: those are what Compare opens."""
    samples = Game.objects.filter(is_sample=True).order_by("pk")
    for game in sorted(samples, key=lambda game: game.slug not in LEADING_SAMPLES):
        games = LEADING_SAMPLES.get(game.slug, OTHER_SAMPLES_GAMES)
        for version, overrides in _worth_simulating(game):
            with suppress(Refusal):
                start_simulation(version, games=games, overrides=overrides)


def _worth_simulating(sample: Game) -> list[tuple[Version, dict[str, str]]]:
    """Every version, and the latest with each other pick of a table option."""
    versions = versions_of(sample)[::-1]
    picks = [
        (latest, {option.name: choice})
        for latest in versions[:1]
        for option in table_options(latest.content)
        for choice in option.choices
    ]
    return [*((version, {}) for version in versions), *picks]
