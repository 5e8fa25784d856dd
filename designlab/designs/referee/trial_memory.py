"""The tables of the latest tries, so that a tap does not play every earlier move again."""

import hashlib
from collections.abc import Sequence
from threading import Lock

import msgspec
from cachetools import LRUCache

from games.engine import Game

_games: LRUCache[bytes, Game] = LRUCache(32)
_lock = Lock()


def remember(start: object, moves: Sequence[object], game: Game) -> None:
    """`start` is all that decides how the game begins and plays."""
    key = _keys(start, moves)[-1]
    with _lock:
        _games[key] = game.copy()


def recall(start: object, moves: Sequence[object]) -> tuple[Game | None, int]:
    """The table that has got furthest through these moves, and how many it has made."""
    keys = _keys(start, moves)
    with _lock:
        for made in reversed(range(len(keys))):
            if keys[made] in _games:
                return _games[keys[made]].copy(), made
    return None, 0


def _keys(start: object, moves: Sequence[object]) -> list[bytes]:
    digest, keys = hashlib.sha256(), []
    for part in (start, *moves):
        digest.update(msgspec.json.encode(part))
        keys.append(digest.digest())
    return keys
