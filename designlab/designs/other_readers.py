"""Ways into a game's published versions that higher layers grant, such as a group's shelf."""

from collections.abc import Callable

from designlab.designs.models import Game, Version

# Filled at start-up. Each gives a mark for every way in, which is not given again once it ends.
WAYS_IN: list[Callable[[Game], list[str]]] = []


def other_ways_into(game: Game) -> list[str]:
    return [mark for marks_of in WAYS_IN for mark in marks_of(game)]


def seal_as_shared(game: Game) -> None:
    """What others may have read can no longer be reopened. Restoring a binned one shares it too."""
    Version.with_binned.filter(game=game, is_draft=False, seal="").update(seal=Version.Seal.SHARED)
