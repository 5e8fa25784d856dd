"""Recognising an erased tester's name without keeping it."""

import datetime
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence

from designlab.designs.models import Game
from designlab.playtests.models import ErasedName

ERASED = "[erased]"
LONGEST_NAME_WORDS = 4
_WORD = re.compile(r"[^\W_]+(?:[-.][^\W_]+)*")


class ErasedNames:
    """Read once, to ask `name in erased` of many names. Case and spacing do not matter."""

    def __init__(self, game: Game) -> None:
        self._hashes = list(game.erased_names.values_list("salt", "digest", "erased_on"))
        self._asked: dict[str, datetime.date | None] = {}

    def __contains__(self, name: str) -> bool:
        return self.covers(name, None)

    def covers(self, name: str, date: datetime.date | None) -> bool:
        """Someone of that name who played after the erasure is another person."""
        if name not in self._asked:
            days = (day for salt, own, day in self._hashes if digest_of(name, salt) == own)
            self._asked[name] = max(days, default=None)
        erased_on = self._asked[name]
        return erased_on is not None and (date is None or date <= erased_on)

    def removed_from(self, text: str, date: datetime.date | None) -> str:
        """Only whole names with their capital, so that "will" stays."""
        if not any(date is None or date <= day for _, _, day in self._hashes):
            return text
        words, pieces, done = list(_WORD.finditer(text)), [], 0
        for place, first in enumerate(words):
            if first.start() < done or first[0].islower():
                continue
            for last in reversed(words[place : place + LONGEST_NAME_WORDS]):
                if self.covers(text[first.start() : last.end()], date):
                    pieces += [text[done : first.start()], ERASED]
                    done = last.end()
                    break
        return "".join([*pieces, text[done:]])


def note_erased_digests(
    games: Iterable[Game], salt: str, digests: Sequence[str], day: datetime.date
) -> None:
    ErasedName.objects.bulk_create(
        ErasedName(game=game, salt=salt, digest=digest, erased_on=day)
        for game in games
        for digest in digests
    )


def new_salt() -> str:
    return secrets.token_hex(16)


def digest_of(name: str, salt: str) -> str:
    plain = " ".join(name.split()).casefold()
    return hmac.digest(salt.encode(), plain.encode(errors="replace"), "sha256").hex()
