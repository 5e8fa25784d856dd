"""Marking each row of a download with what it said, for when it is edited and imported again."""

from typing import Any

from designlab.formats.marks import FINGERPRINT
from designlab.playtests.importing.fingerprints import fingerprint_of, hashes_of
from designlab.playtests.importing.records import Records, named

Table = list[list[str | float]]

_NEVER_IN_A_ROW = ("listed", "options", "cards", "playtest", "seat", "first", "origin", "pointer")


def with_fingerprints(records: Records[Any], table: Table) -> Table:
    """The file carries them, so it does not matter how many downloads there have been since."""
    headings, *rows = table
    prints = {}
    for stored in records.load(list(records.all().values_list("pk", flat=True))).values():
        unsaid = set(named(stored.facts, *_NEVER_IN_A_ROW))
        facts = {fact: value for fact, value in stored.facts.items() if fact not in unsaid}
        prints[str(stored.record.uuid)] = fingerprint_of(hashes_of(facts))
    place = headings.index("UUID")
    return [[*headings, FINGERPRINT], *([*row, prints.get(str(row[place]), "")] for row in rows)]
