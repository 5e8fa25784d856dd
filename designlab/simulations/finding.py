"""Which versions bots can play, and what they have played already."""

import hashlib

import msgspec
from django.db.models import Q

from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.refereeing import SHEET, design_of, plugin_of
from designlab.simulations.models import Simulation
from games.engine import Plugin, installed
from games.sheet.play.bots import why_bots_cannot_play

USUAL_PLAYERS = 4


def bot_plugin(content: Content) -> Plugin | None:
    """Its referee, if that is one that deals the game itself, so that bots can play."""
    if content.sheet and not content.referee:
        return None if any(why_bots_cannot_play(content.sheet)) else plugin_of(content)
    plugin = installed().plugins.get(content.referee)
    return plugin if plugin and plugin.key != SHEET and "digital" in plugin.modes else None


def usual_players(plugin: Plugin) -> int:
    return min(plugin.players, key=lambda players: abs(players - USUAL_PLAYERS))


def fingerprint(content: Content, plugin: Plugin) -> str:
    played = [plugin.key, plugin.modes["digital"].revision, design_of(content)]
    return hashlib.sha256(msgspec.json.encode(played, order="sorted")).hexdigest()


def simulations_of(version: Version) -> list[Simulation]:
    """Newest first, of this content under today's referee, whichever version they were run for.

    So a change of wording needs no new simulation, and nor does a copy of a sample.
    """
    plugin = bot_plugin(version.content)
    if not plugin:
        return []
    visible = Q(version__game=version.game_id) | Q(version__game__is_sample=True)
    alike = Simulation.objects.filter(visible, fingerprint=fingerprint(version.content, plugin))
    return list(alike.defer("snapshot").order_by("-id"))
