"""The state of the bots' part of the page: not started, under way, failed or ready."""

from dataclasses import dataclass

from designlab.designs.models import Version
from designlab.designs.refereeing import SHEETS, table_options
from designlab.simulations.finding import bot_plugin, simulations_of, usual_players
from designlab.simulations.models import Simulation
from designlab.stats.wording import listed
from designlab.web.compare.bot_panels import BotFindings, Run, bot_findings
from designlab.web.compare.pairs import Pair


@dataclass(frozen=True)
class Bots:
    players: int
    possible_players: list[int]
    simulated_players: list[int]
    # By version label, for each version that bots can play.
    simulations: list[tuple[str, Simulation | None]]
    # The label of a version that they cannot.
    unplayable: str
    # The table options that the bots play with, as sentences.
    options: list[str]
    findings: BotFindings | None
    # Bots on a sheet know its buttons, but not how to win.
    is_random: bool

    @property
    def is_running(self) -> bool:
        return any(one and one.is_running for _, one in self.simulations)


def bots_for(pair: Pair, asked_players: str) -> Bots | None:
    """None when bots can play neither version."""
    versions = (pair.a, pair.b)
    plugins = {
        place: plugin
        for place, version in enumerate(versions)
        if (plugin := bot_plugin(version.content))
    }
    if not plugins:
        return None
    stored = {place: simulations_of(versions[place]) for place in plugins}
    possible = sorted(set.intersection(*(set(plugin.players) for plugin in plugins.values())))
    newest_first = sorted((one for some in stored.values() for one in some), key=lambda s: -s.pk)
    simulated = [simulation.players for simulation in newest_first]
    asked = [players for players in simulated if str(players) == asked_players]
    players = (asked or simulated or [usual_players(plugins[max(plugins)])])[0]

    chosen = {
        place: next((one for one in some if one.players == players), None)
        for place, some in stored.items()
    }
    runs = [
        Run(str(versions[place]), place, plugins[place], simulation.summary)
        for place, simulation in chosen.items()
        if simulation and simulation.result
    ]
    waiting = any(simulation and simulation.is_running for simulation in chosen.values())
    return Bots(
        players=players,
        possible_players=possible,
        simulated_players=sorted(set(simulated)),
        simulations=[(str(versions[place]), one) for place, one in chosen.items()],
        unplayable=next((str(v) for place, v in enumerate(versions) if place not in plugins), ""),
        options=[text for place in plugins if (text := _options(versions[place]))],
        findings=bot_findings(runs) if runs and not waiting else None,
        is_random=any(plugin.key in SHEETS for plugin in plugins.values()),
    )


def _options(version: Version) -> str:
    picks = [f"“{option.value.replace('_', ' ')}”" for option in table_options(version.content)]
    return f"{version} is played with {listed(picks)}." if picks else ""
