"""A finished table's log, for a spreadsheet or a script."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from designlab.formats.spreadsheets.writing import write_csv
from designlab.playtests.seat_numbers import seat_number
from designlab.tables.replay import TableRecord
from games.engine import TABLE, WATCHER, with_names

COLUMNS = ("Entry", "Time", "Kind", "Seat", "Player", "Action", "Values", "Undone")
PATCH_FIELDS = ("entry", "kind", "subject", "column", "before", "after", "reason", "is_obeyed")


def log_as_json(record: TableRecord) -> bytes:
    """Seats count from 0 throughout, as in the entries."""
    playtest, undone = record.table.playtest, _undone(record)
    document = {
        "game": playtest.game.title,
        "version": playtest.version.label if playtest.version else None,
        "players": record.names,
        "header": record.header,
        "entries": [
            entry | {"at": row.created_at.isoformat(), "undone": entry["n"] in undone}
            for row, entry in zip(record.rows, record.entries, strict=True)
        ],
        "patches": [{name: getattr(p, name) for name in PATCH_FIELDS} for p in record.patches],
        "moments": [
            {
                "entry": moment.entry,
                "seat": moment.seat.in_engine if moment.seat else None,
                "kind": moment.kind,
                "text": moment.text,
            }
            for moment in record.moments
        ],
    }
    return json.dumps(document, ensure_ascii=False).encode()


def log_as_csv(record: TableRecord) -> bytes:
    return write_csv(_rows(record))


def _rows(record: TableRecord) -> Iterator[list[Any]]:
    said, felt, undone = defaultdict(list), defaultdict(list), _undone(record)
    for line in record.lines(WATCHER):
        said[line.entry].append(line.text)
    for mark in record.marks():
        if mark.is_moment:
            felt[mark.step].append(f"{mark.label} ({mark.text})" if mark.text else mark.label)
    titles: list[str] = []
    scores: dict[int, list[float | None]] = {}
    for counter in record.counters()[:1]:
        titles = [f"{counter.label}: {holder}" for holder in record.holders(counter)]
        scores = dict(zip(record.steps, record.history(counter), strict=True))
    yield [*COLUMNS, "What happened", "Moments", *titles]
    for row, entry in zip(record.rows, record.entries, strict=True):
        number, seat, given = entry["n"], entry.get("seat", TABLE), entry.get("input", {})
        sentences = said.get(number) or [e[1] for e in entry.get("effects", ()) if e[0] == "say"]
        yield [
            number,
            f"{row.created_at:%Y-%m-%d %H:%M:%S}",
            entry["kind"],
            seat_number(seat) if seat >= 0 else "",
            record.name_of(seat),
            given.get("verb", ""),
            json.dumps(given["values"], ensure_ascii=False) if "values" in given else "",
            "yes" if number in undone else "",
            with_names("\n".join(sentences), record.names),
            "\n".join(felt.get(number, ())),
            *("" if score is None else score for score in scores.get(number, [None] * len(titles))),
        ]


def _undone(record: TableRecord) -> set[int]:
    return {entry["n"] for entry in record.entries if entry["kind"] != "undo"} - set(record.steps)
