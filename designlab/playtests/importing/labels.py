"""The versions that a file names."""

import datetime
import re
from collections.abc import Iterable

from designlab.designs.lookup import find_version
from designlab.designs.models import Game, Version
from designlab.designs.versions.past_versions import add_past_version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import quoted, some_of


def notices_of_missing(game: Game, labels: Iterable[str]) -> list[str]:
    missing = [label for label in dict.fromkeys(labels) if label and not _version(game, label)]
    notice = "Versions new to this game are added, with only a label and a date"
    return [f"{notice}: {some_of(missing)}."] if missing else []


class Labels:
    """A game's versions, each looked up once in one transaction."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._found: dict[str, Version | None] = {}
        self._played: set[int] = set()
        self.added: list[Version] = []

    def usual_label(self, label: str) -> str:
        return version.label if (version := self._find(label)) else label

    def add_missing(self, mentions: Iterable[tuple[str, datetime.date | None]]) -> None:
        """One that the game lacks is added, empty, after the one that was played before."""
        seen, previous = {""}, None
        for label, date in sorted(mentions, key=lambda mention: mention[1] or datetime.date.max):
            if label not in seen:
                seen.add(label)
                previous = self._find(label) or self._add(label, previous, date)

    def played(self, named: Version | str | None) -> Version | None:
        version = self._find(named) if isinstance(named, str) else named
        if version and version.pk not in self._played:
            self._played.add(freeze(version, Version.Seal.PLAYED).pk)
        return version

    def _find(self, label: str) -> Version | None:
        if label not in self._found:
            self._found[label] = _version(self._game, label) if label else None
        return self._found[label]

    def _add(self, label: str, parent: Version | None, date: datetime.date | None) -> Version:
        try:
            version = add_past_version(self._game, label, parent=parent, date=date)
        except Refusal as refusal:
            raise Refusal(f"The version {quoted(label)} cannot be added. {refusal}") from None
        # Other spellings of its label find it now.
        self._found = {spelt: one for spelt, one in self._found.items() if one}
        self._found[label] = version
        self.added.append(version)
        return version


def _version(game: Game, label: str) -> Version | None:
    """People write one version as 2, 2.0 and v2, and spreadsheets turn 2.0 into 2 or 2,0."""
    bare = re.sub(r"(?i)^(?:version|v\.?) ?(?=\d)", "", label)
    bare = re.sub(r"^(\d+),(\d+)$", r"\1.\2", bare)
    other = bare.removesuffix(".0") if re.fullmatch(r"\d+\.0", bare) else f"{bare}.0"
    spellings = dict.fromkeys((label, bare, f"v{bare}", other, f"v{other}"))
    found = (find_version(game, spelling) for spelling in spellings)
    return next((version for version in found if version and not version.is_draft), None)
