"""The versions that a file names."""

import datetime
import re
from collections.abc import Iterable

from designlab.designs.lookup import find_version
from designlab.designs.models import Game, Version
from designlab.designs.past import add_past_version
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import quoted, some_of


def notices_of_missing(game: Game, labels: Iterable[str]) -> list[str]:
    missing = [label for label in dict.fromkeys(labels) if label and not _version(game, label)]
    notice = "Versions new to this game are added, with only a label and a date"
    return [f"{notice}: {some_of(missing)}."] if missing else []


def versions_named(
    game: Game, mentions: Iterable[tuple[str, datetime.date | None]]
) -> dict[str, Version]:
    """By label. One that the game lacks is added, empty, after the one that was played before."""
    versions: dict[str, Version] = {}
    previous = None
    for label, date in sorted(mentions, key=lambda mention: mention[1] or datetime.date.max):
        if label and label not in versions:
            try:
                previous = versions[label] = _version(game, label) or add_past_version(
                    game, label, parent=previous, date=date
                )
            except Refusal as refusal:
                raise Refusal(f"The version {quoted(label)} cannot be added. {refusal}") from None
    return versions


def _version(game: Game, label: str) -> Version | None:
    """People write one version as 2, 2.0 and v2, and spreadsheets turn 2.0 into 2 or 2,0."""
    bare = re.sub(r"(?i)^(?:version|v\.?) ?(?=\d)", "", label)
    bare = re.sub(r"^(\d+),(\d+)$", r"\1.\2", bare)
    other = bare.removesuffix(".0") if re.fullmatch(r"\d+\.0", bare) else f"{bare}.0"
    spellings = dict.fromkeys((label, bare, f"v{bare}", other, f"v{other}"))
    found = (find_version(game, spelling) for spelling in spellings)
    return next((version for version in found if version and not version.is_draft), None)
