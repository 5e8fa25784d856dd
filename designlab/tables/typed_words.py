"""Words that were typed as part of a move, such as a character's description."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from designlab.playtests.models import Playtest
from designlab.playtests.seat_numbers import seat_number
from designlab.tables.changes import changing
from designlab.tables.models import Entry, Table
from games.engine import TABLE

# A later entry that holds this much of the same text is repeating it. Less could be chance.
DISTINCTIVE = 12
# Under these keys a sheet's table names its own parts, which typed words may happen to equal.
NAMING = ("routine", "at", "row", "face")


class Typed(NamedTuple):
    playtest_id: int
    entry: int
    # From 1, as a playtest numbers its seats.
    seat: int
    text: str


def typed_in(playtests: QuerySet[Playtest]) -> Iterator[Typed]:
    entries = Entry.objects.filter(table__playtest__in=playtests, document__contains='"words"')
    for playtest_id, document in entries.values_list("table__playtest", "document"):
        entry = json.loads(document)
        for text in entry.get("words", ()):
            yield Typed(playtest_id, entry["n"], seat_number(entry.get("seat", TABLE)), text)


def reword(typed: Typed, new: str) -> None:
    """What the move did to the game stays as it was."""
    table = Table.objects.get(playtest=typed.playtest_id)
    with changing(table):
        for row in table.entries.filter(number__gte=typed.entry):
            entry = json.loads(row.document)
            holds_it = row.number == typed.entry or typed.text in entry.get("repeats", ())
            if not (holds_it or len(typed.text) >= DISTINCTIVE):
                continue
            if (reworded := _reworded(entry, typed.text, new)) != entry:
                row.document = json.dumps(reworded)
                row.save(update_fields=["document"])
        table.rewordings += 1


def _reworded(entry: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    whole = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")

    def swapped(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: each if key in NAMING else swapped(each) for key, each in value.items()}
        if isinstance(value, list):
            return [swapped(each) for each in value]
        return new if isinstance(value, str) and value.strip() == old else value

    def effect(name: str, *parts: Any) -> list[Any]:
        match name:
            case "say":
                return [name, whole.sub(lambda _: new, parts[0]), *parts[1:]]
            case "set":
                return [name, parts[0], *swapped([*parts[1:]])]
            case "plan":
                return [name, [[step, *swapped(values)] for step, *values in parts[0]]]
            case _:
                return [name, *parts]

    given = entry.get("input", {})
    parts = {
        "input": given
        | {name: swapped(given[name]) for name in ("values", "value") if name in given},
        "effects": [effect(*each) for each in entry.get("effects", ())],
        "words": swapped(entry.get("words")),
        "repeats": swapped(entry.get("repeats")),
    }
    return entry | {name: part for name, part in parts.items() if part}
