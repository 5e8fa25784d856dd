"""Telling what a header means from a table of the words that people use."""

import re
import unicodedata
from collections.abc import Callable

# The meaning of a header that is plainly a header, but that others need not stand for.
FAMILIAR = "familiar"
# What a cell means if it is a header, or "".
MeaningOf = Callable[[str], str]

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST = 120


def words(header: str) -> list[str]:
    """ "maxCount", "@count" and "Quantité" as plain lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header).replace("(s)", "")
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return re.findall(r"[^\W_]+|#", "".join(c for c in letters if not unicodedata.combining(c)))


def plain(header: str) -> str:
    return "".join(words(header))


class HeaderWords:
    """Headers by meaning, as in {"minutes": "minutes length playingtime dauer durée"}.

    Case, accents, spaces, punctuation and a bracketed aside such as "(min)" make no difference.
    A word that is listed twice has its first meaning.
    """

    def __init__(self, table: dict[str, str]) -> None:
        self._meanings: dict[str, str] = {}
        for meaning, headers in table.items():
            for header in headers.split():
                self._meanings.setdefault(plain(header), meaning)

    def meaning(self, header: str) -> str:
        if len(header) > _LONGEST:
            return ""
        whole = self._meanings.get(plain(header))
        return whole or self._meanings.get(plain(_ASIDE.sub("", header)), "")
