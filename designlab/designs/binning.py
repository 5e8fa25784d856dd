"""Which rows the bin hides.

A row is hidden when it is binned itself, or when something that it belongs to is hidden. Its entry
in `library/registry` names those things in `binned_with`. An empty key hides nothing.
"""

from collections.abc import Iterator

from django.db.models import Model, Q

from designlab.designs.models import Binnable, Game

# The library fills this at start-up, since the registry lies above the layers that ask.
BINNED_WITH: dict[type[Model], list[str]] = {}


def outside_bin(model: type[Model], via: str = "", *, across_games: bool = False) -> Q:
    """The filter for rows of `model` that nothing hides.

    `via` is the path to `model` in a query of another. Most queries are about one game, found
    already, so a row's game is only joined and checked in those that go `across_games`.
    """
    prefix = f"{via}__" if via else ""
    return Q(*((f"{prefix}{path}", None) for path in _marks(model, across_games)))


def path_to_game(model: type[Model]) -> str:
    """Through the first thing that a row belongs to. Empty if it belongs to no game."""
    if model is Game:
        return "pk"
    paths = (mark.rpartition("__")[0] for mark in _marks(model, across_games=True))
    return next((path for path in paths if path.split("__")[-1] == "game"), "")


def _marks(model: type[Model], across_games: bool) -> Iterator[str]:
    """The path to each `binned_at` that hides a row."""
    if issubclass(model, Binnable):
        yield "binned_at"
    for path in BINNED_WITH[model]:
        holder = model
        for name in path.split("__"):
            holder = getattr(holder, name).field.related_model
        if across_games or holder is not Game:
            yield from (f"{path}__{mark}" for mark in _marks(holder, across_games))
