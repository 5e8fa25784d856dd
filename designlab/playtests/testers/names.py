"""Finding one person's name in what others wrote."""

import re
from collections.abc import Iterable

from designlab.playtests.testers.erased_names import ERASED

_CONTEXT = 60
_NOTHING = "(?!)"


class Names:
    """A person's names, whole or in part, told apart from those of the other testers."""

    def __init__(self, own: Iterable[str], others: Iterable[str]) -> None:
        self._whole = set(filter(str.strip, own))
        parts = {part for name in self._whole for part in name.split() if len(part) > 2}
        self._own = {name.casefold() for name in self._whole | parts}
        theirs = set(others)
        self._shared = {word.casefold() for name in theirs for word in (name, *name.split())}
        self._shared -= {name.casefold() for name in self._whole - theirs}
        # Another tester's longer name is matched first, so that "Ana B" is not taken for "Ana".
        longer = {name for name in theirs if self._own & set(name.casefold().split())}
        names = sorted(self._whole | parts | longer, key=len, reverse=True)
        self._longer = {name.casefold() for name in longer} - self._own
        self._pattern = re.compile("|".join(map(_as_a_word, names)) or _NOTHING, re.IGNORECASE)

    def found_in(self, text: str) -> list[re.Match[str]]:
        matches = self._pattern.finditer(text)
        return [m for m in matches if " ".join(m[0].casefold().split()) not in self._longer]

    def are_surely_in(self, text: str) -> bool:
        """Not by "will" alone, nor by a first name that another tester has too."""
        return any(
            len(word) > 1
            and (word in self._whole or not word.islower())
            and word.casefold() not in self._shared
            for word in (match[0] for match in self.found_in(text))
        )

    def erased_from(self, text: str) -> str:
        for match in reversed(self.found_in(text)):
            text = text[: match.start()] + ERASED + text[match.end() :]
        return text

    def excerpt(self, text: str) -> list[tuple[str, str]]:
        """Each name that was found, after the words that lead up to it; then those that follow."""
        pieces, end = [], 0
        for match in self.found_in(text):
            gap = text[end : match.start()]
            if len(gap) > 2 * _CONTEXT:
                gap = f"{gap[:_CONTEXT] if end else ''} … {gap[-_CONTEXT:]}"
            pieces.append((gap, match[0]))
            end = match.end()
        rest = text[end:]
        return [*pieces, (rest[:_CONTEXT] + " …" * (len(rest) > _CONTEXT), "")]


def _as_a_word(name: str) -> str:
    """A script with no capitals may have no spaces either, so its names can touch other words."""
    before = r"(?<![^\W_])" if name[0].lower() != name[0].upper() or name[0].isdecimal() else ""
    after = r"(?![^\W_])" if name[-1].lower() != name[-1].upper() or name[-1].isdecimal() else ""
    return before + r"\s+".join(map(re.escape, name.split())) + after
