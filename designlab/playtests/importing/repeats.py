"""Telling what is new from what was imported before."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID, uuid5

from designlab.designs.models import Game

T = TypeVar("T")


class Arrival(NamedTuple, Generic[T]):
    item: T
    uuid: UUID
    is_new: bool


def arrivals(
    game: Game, items: Sequence[T], keys: Iterable[str], stored: Iterable[UUID]
) -> list[Arrival[T]]:
    """An item's UUID follows from its key. Items alike in one file are numbered, and all count.

    A key may itself be a stored UUID, when the file is the game's own export.
    """
    known, seen, found = set(map(str, stored)), Counter[str](), []
    for item, key in zip(items, keys, strict=True):
        seen[key] += 1
        uuid = uuid5(game.uuid, f"{key!r} {seen[key]}")
        found.append(Arrival(item, uuid, str(uuid) not in known and key not in known))
    return found
