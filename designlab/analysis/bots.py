"""The state of the bots' part of the page: not started, under way, failed or ready."""

from collections.abc import Iterable
from dataclasses import dataclass

from designlab.analysis.bot_panels import BotFindings, bot_findings
from designlab.analysis.bot_readings import BotRun
from designlab.analysis.pairs import Pair, spoken
from designlab.analysis.plays import Side
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import SHEETS, table_options
from designlab.simulations.finding import bot_plugin, simulations_of, usual_players
from designlab.simulations.models import Simulation
from designlab.stats.wording import listed
from games.engine import Plugin


@dataclass(frozen=True)
class Bots:
    players: int
    possible_players: list[int]
    simulated_players: list[int]
    # By label, for each side that bots can play.
    simulations: list[tuple[str, Simulation | None]]
    # The label of a side that they cannot.
    unplayable: str
    # The table options that the bots play with, as sentences.
    options: list[str]
    findings: BotFindings | None
    # Who takes the seats, as the subject of a sentence.
    player: str

    @property
    def is_running(self) -> bool:
        return any(one and one.is_running for _, one in self.simulations)


def bots_for(pair: Pair, asked_players: str) -> Bots | None:
    """None when bots can play neither version."""
    versions = (pair.a, pair.b)
    labels = [side.label for side in pair.sides] if pair.option else list(map(str, versions))
    plugins = {
        place: plugin
        for place, version in enumerate(versions)
        if (plugin := bot_plugin(version.content))
    }
    if not plugins:
        return None
    stored = {
        place: simulations_of(versions[place], pair.sides[place].options) for place in plugins
    }
    possible = sorted(set.intersection(*(set(plugin.players) for plugin in plugins.values())))
    simulated = [simulation.players for some in stored.values() for simulation in some]
    players = players_shown(asked_players, simulated, plugins[max(plugins)])

    chosen = {
        place: next((one for one in some if one.players == players), None)
        for place, some in stored.items()
    }
    runs = [
        BotRun(labels[place], place, plugins[place], simulation.summary)
        for place, simulation in chosen.items()
        if simulation and simulation.result
    ]
    waiting = any(simulation and simulation.is_running for simulation in chosen.values())
    return Bots(
        players=players,
        possible_players=possible,
        simulated_players=sorted(set(simulated)),
        simulations=[(labels[place], one) for place, one in chosen.items()],
        unplayable=next((name for place, name in enumerate(labels) if place not in plugins), ""),
        options=list(dict.fromkeys(_options(versions[n], pair.sides[n]) for n in plugins)),
        findings=bot_findings(runs) if runs and not waiting else None,
        player=player_in(plugins.values()),
    )


def player_in(plugins: Iterable[Plugin]) -> str:
    are_sheets = {plugin.key in SHEETS for plugin in plugins}
    if len(are_sheets) > 1:
        return "Each version's own bot"
    return "A bot that tries to win" if True in are_sheets else "The referee's default bot"


def players_shown(asked: str, simulated: list[int], plugin: Plugin) -> int:
    """The count that was asked for; else the one simulated most, and for choice the usual one."""
    usual = usual_players(plugin)
    most = max(simulated, key=lambda n: (simulated.count(n), n == usual), default=usual)
    return next((players for players in plugin.players if str(players) == asked), most)


def _options(version: Version, side: Side) -> str:
    fixed = [one for one in table_options(version.content) if one.name not in side.options]
    picks = [f"“{spoken(option.value)}”" for option in fixed]
    return f"{version} is played with {listed(picks)}." if picks else ""
