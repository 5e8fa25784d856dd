"""Which versions bots can play, and what they have played already."""

import hashlib
from collections.abc import Mapping

import msgspec
from django.db.models import Q

from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import SHEET, design_of, has_own_sheet, plugin_of
from designlab.designs.referee.sheet_editing import quickly_checked
from designlab.simulations.models import Simulation
from games.engine import Plugin, installed

USUAL_PLAYERS = 4
EFFORT = "effort"
# On the site's pages, so that a sheet's simulation ends in a minute or two.
QUICK_EFFORT = 20


def bot_plugin(content: Content) -> Plugin | None:
    """Its referee, if that is one that deals the game itself, so that bots can play."""
    if has_own_sheet(content):
        checked = quickly_checked(content)
        return None if checked.mistakes or checked.needs_people else plugin_of(content)
    plugin = installed().plugins.get(content.referee)
    return plugin if plugin and plugin.key != SHEET and "digital" in plugin.modes else None


def why_no_bots(content: Content) -> str:
    """For a version that has no `bot_plugin`."""
    if not has_own_sheet(content):
        return "It has no referee that knows its rules, and no sheet."
    if mistakes := quickly_checked(content).mistakes:
        return f"Its sheet has a mistake. {mistakes[0]}"
    return "Its sheet needs people."


def usual_players(plugin: Plugin) -> int:
    return min(plugin.players, key=lambda players: abs(players - USUAL_PLAYERS))


def fingerprint(content: Content, plugin: Plugin) -> str:
    played = [plugin.key, plugin.modes["digital"].revision, design_of(content)]
    return hashlib.sha256(msgspec.json.encode(played, order="sorted")).hexdigest()


def snapshot_of(content: Content) -> str:
    """What a referee reads of it, as JSON."""
    played = msgspec.structs.replace(content, rules="", section_keys=())
    return msgspec.json.encode(played).decode()


def unusual(content: Content, overrides: Mapping[str, str]) -> dict[str, str]:
    """Without those that the version says already."""
    usual = {parameter.name: parameter.value for parameter in content.parameters}
    return {name: text for name, text in overrides.items() if usual.get(name) != text}


def quick_settings(content: Content) -> dict[str, str]:
    """For a sheet's bot. A parameter of the same name would be set too, so then there are none."""
    is_taken = any(parameter.name == EFFORT for parameter in content.parameters)
    return {EFFORT: str(QUICK_EFFORT)} if has_own_sheet(content) and not is_taken else {}


def simulations_of(
    version: Version, overrides: Mapping[str, str] | None = None
) -> list[Simulation]:
    """The default bot's, of this content under today's referee, whichever version they were for.

    So a change of wording needs no new simulation, and nor does a copy of a sample. The largest
    come first, and those that failed last.
    """
    plugin = bot_plugin(version.content)
    if not plugin:
        return []
    visible = Q(version__game=version.game_id) | Q(version__game__is_sample=True)
    alike = Simulation.objects.filter(visible, fingerprint=fingerprint(version.content, plugin))
    wanted = quick_settings(version.content) | unusual(version.content, overrides or {})
    found = alike.filter(bot="default").defer("snapshot").order_by("error", "-games", "-id")
    return [simulation for simulation in found if simulation.overrides == wanted]
