"""A finished table's log, as one JSON object a line: its header, then each entry."""

import datetime
import json
import secrets
from collections.abc import Iterable
from typing import Any

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.format.entries import Entry, Misread, decoded
from designlab.library.format.files import Files
from designlab.library.format.kind import Kind
from designlab.playtests.models import Playtest
from designlab.tables import models as stored
from games import engine


class Tables(Kind):
    def rows(self, game: Game) -> Iterable[stored.Table]:
        """Until a game is over its log is secret: it holds every hand, and the seed."""
        return [table for table in super().rows(game) if table.finished_at]

    def write_special(self, row: stored.Table, files: Files) -> dict[str, Any]:
        path = f"logs/{row.uuid}.jsonl"
        lines = [json.loads(row.header.document)] + [
            {"at": entry.created_at.isoformat(), "entry": json.loads(entry.document)}
            for entry in row.entries.all()
        ]
        files[path] = "".join(json.dumps(line) + "\n" for line in lines).encode()
        return {"log": path}

    def read_special(self, row: stored.Table, entry: Entry, owner: User | None) -> stored.Table:
        header, steps = _read_log(*entry.file("log"), seats=row.playtest.seats.count())
        if not row.finished_at or stored.Table.objects.filter(playtest=row.playtest).exists():
            raise entry.refusal("a playtest has at most one table, which must be finished.")
        # Nobody joins a finished table, so its code need not be one that can be typed.
        row.code, row.length = secrets.token_hex(6), len(steps)
        row.save()
        stored.Header.objects.create(table=row, document=json.dumps(header))
        stored.Entry.objects.bulk_create(
            stored.Entry(table=row, number=number, document=json.dumps(step), created_at=at)
            for number, (at, step) in enumerate(steps)
        )
        return row


class Moments(Kind):
    def rows(self, game: Game) -> Iterable[stored.Moment]:
        """Their words can give a hand away, so they too wait for the end of the game."""
        return [row for row in super().rows(game) if row.playtest.state != Playtest.State.PLAYING]


def _read_log(path: str, data: bytes, seats: int) -> tuple[Any, list[tuple[Any, Any]]]:
    lines = decoded(path, data).strip().split("\n")
    if len(lines) > limits.TABLE_ENTRIES + 1:
        raise Misread(f"{path} has more than the limit of {limits.TABLE_ENTRIES:,} entries.")
    try:
        header, *rest = map(json.loads, lines)
        steps = [(datetime.datetime.fromisoformat(line["at"]), line["entry"]) for line in rest]
        game = engine.Game(header, [step for _, step in steps], None)
        if not game.result or game.rules.players != seats:
            raise ValueError(f"it must hold a finished game of the playtest's {seats} seats")
    except Exception as error:  # The engine trusts its own logs, so a damaged one fails any way.
        raise Misread(f"{path} is not a table's log that can be replayed ({error}).") from error
    return header, steps
