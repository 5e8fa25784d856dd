"""Recognising an erased tester's name without keeping it."""

import hmac
import secrets
from collections.abc import Iterable, Sequence

from designlab.designs.models import Game
from designlab.playtests.models import ErasedName


class ErasedNames:
    """Read once, to ask `name in erased` of many names. Case and spacing do not matter."""

    def __init__(self, game: Game) -> None:
        self._hashes = list(game.erased_names.values_list("salt", "digest"))
        self._asked: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        if name not in self._asked:
            self._asked[name] = any(digest_of(name, salt) == own for salt, own in self._hashes)
        return self._asked[name]


def note_erased_names(games: Iterable[Game], names: Sequence[str]) -> None:
    salt = new_salt()
    note_erased_digests(games, salt, [digest_of(name, salt) for name in names if name.strip()])


def note_erased_digests(games: Iterable[Game], salt: str, digests: Sequence[str]) -> None:
    ErasedName.objects.bulk_create(
        ErasedName(game=game, salt=salt, digest=digest) for game in games for digest in digests
    )


def new_salt() -> str:
    return secrets.token_hex(16)


def digest_of(name: str, salt: str) -> str:
    plain = " ".join(name.split()).casefold()
    return hmac.digest(salt.encode(), plain.encode(errors="replace"), "sha256").hex()
