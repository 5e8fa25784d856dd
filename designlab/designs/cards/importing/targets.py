"""Which list each sheet of an import is for."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from msgspec import Struct

from designlab.designs.cards.editing import LIST_NAME_CHARACTERS
from designlab.designs.cards.fields import folded
from designlab.designs.cards.importing import memory
from designlab.designs.cards.importing.bases import MARK, Base
from designlab.designs.content import CardList
from designlab.errors import Refusal
from designlab.formats.cards import Reading, ReadList

UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|feuille|hoja|foglio|blad|лист)\s?\d*|", re.I)


class Destination(Struct, frozen=True):
    """Where a sheet's cards go: into the list with this key or, without one, a new list."""

    list_key: str = ""
    # Add every row as a new card, even if the list has one like it.
    only_add: bool = False
    new_name: str = ""
    # The sheet holds only some of the list's cards, so the others stay. None means: guess.
    is_part: bool | None = None
    # The `ref` of the base that the sheet was made from, or `REPLACE`. Empty means: work it out.
    based_on: str = ""


# The sheet is newer than everything here, so the list becomes what it says.
REPLACE = "replace"


def list_name(read: ReadList, file_name: str, *, is_first: bool) -> str:
    if not UNNAMED_SHEET.fullmatch(read.sheet.name):
        return read.sheet.name
    stem = MARK.sub("", PurePath(file_name).stem).replace("_", " ")[:LIST_NAME_CHARACTERS].strip()
    return "Cards" if is_first or not stem else stem


def choose_targets(
    reading: Reading,
    lists: Sequence[CardList],
    bases: Sequence[Base],
    mark: str,
    told: dict[str, Destination],
) -> dict[str, Destination]:
    """By sheet name, without the sheets that resemble no list."""
    targets = {r.sheet.name: told[r.sheet.name] for r in reading.lists if r.sheet.name in told}
    taken = [target.list_key for target in targets.values() if target.list_key]
    if len(taken) > len(set(taken)):
        raise Refusal("Two sheets cannot go into the same list at once.")
    fits = [
        (_fit(read, one, [b for b in bases if b.record.list_key == one.key], mark), read, one.key)
        for read in reading.lists
        if read.sheet.name not in targets
        for one in lists
    ]
    for (fit, _), read, key in sorted(fits, key=lambda found: found[0], reverse=True):
        if fit >= memory.SAME_DECK and read.sheet.name not in targets and key not in taken:
            targets[read.sheet.name] = Destination(key)
            taken.append(key)
    return targets


def _fit(read: ReadList, here: CardList, bases: Sequence[Base], mark: str) -> tuple[float, int]:
    """Of two lists that fit alike, the better is the one that has held more of the cards."""
    names = {folded(card.name) for card in read.cards}
    forms = [here, *(base.snapshot.cards for base in bases)]
    spellings = {name: folded(name) for name in {c.name for one in forms for c in one.cards}}
    held = [{spellings[card.name] for card in one.cards} for one in forms]
    fit = max(len(names & one) / (min(len(names), len(one)) or 1) for one in held)
    titles = {folded(here.name), *(folded(base.snapshot.sheet) for base in bases)}
    is_named = folded(read.sheet.name) in titles and not UNNAMED_SHEET.fullmatch(read.sheet.name)
    is_marked = bool(mark) and any(base.record.mark == mark for base in bases)
    # A sheet that was added to a downloaded workbook is none of the lists that were in it.
    is_its_download = is_marked and (fit >= memory.SAME_DECK or not read.sheet.name)
    fit += is_named + is_its_download + (0 if here.cards else memory.SAME_DECK)
    return fit, max(len(names & one) for one in held)
