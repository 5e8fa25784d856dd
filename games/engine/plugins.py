"""The referees that the host has installed."""

from functools import cache
from importlib.metadata import entry_points

from msgspec import Struct

from games.engine.contract.referee import API, MODES, Plugin

GROUP = "designlab.referees"


class Installed(Struct, frozen=True):
    plugins: dict[str, Plugin]
    # Why each of the others could not be loaded, by key.
    unavailable: dict[str, str]


@cache
def installed() -> Installed:
    found = Installed({}, {})
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        try:
            found.plugins[point.name] = _sound(point.load(), point.name)
        except Exception as error:  # A stranger's bug must not take the site down.
            found.unavailable[point.name] = f"It could not be loaded: {error}"
    return found


def _sound(plugin: object, key: str) -> Plugin:
    if not isinstance(plugin, Plugin):
        raise TypeError("its entry point does not name a Plugin.")
    if plugin.api != API:
        raise ValueError(f"it is written for referee API {plugin.api}, and this is {API}.")
    if plugin.key != key:
        raise ValueError(f"its key is “{plugin.key}”, but its entry point is “{key}”.")
    if not plugin.modes or not set(plugin.modes) <= set(MODES):
        raise ValueError(f"its modes must be among {', '.join(MODES)}.")
    return plugin
