"""Tables, and each one's log as one JSON object a line: its header, then each entry."""

import datetime
import json
import secrets
from itertools import chain, repeat
from typing import Any

from msgspec.structs import replace

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.format.entries import Misread, TomlSection, decoded
from designlab.library.format.files import Files
from designlab.library.format.kind import RowKind
from designlab.playtests.log.results import record_result_by_hand, result_of
from designlab.playtests.models import Playtest
from designlab.tables import clock
from designlab.tables import models as stored
from designlab.tables.starting import unused_code
from games import engine
from games.sheet.first_format.tables import carried_on_if_old


class Tables(RowKind):
    def write_special(self, row: stored.Table, files: Files) -> dict[str, Any]:
        if not row.started_at:
            return {}
        path = f"logs/{row.uuid}.jsonl"
        lines = [json.loads(row.header.document)] + [
            {"at": entry.created_at.isoformat(), "entry": json.loads(entry.document)}
            for entry in row.entries.all()
        ]
        files[path] = "".join(json.dumps(line) + "\n" for line in lines).encode()
        return {"log": path}

    def read_special(
        self, row: stored.Table, entry: TomlSection, owner: User | None
    ) -> stored.Table:
        if stored.Table.objects.filter(playtest=row.playtest).exists():
            raise entry.refusal("a playtest has at most one table.")
        if not (row.finished_at or row.playtest.seats.exists()):
            raise entry.refusal("a table that is still open needs seats.")
        # Nobody joins a finished table, so its code need not be one that can be typed.
        row.code = secrets.token_hex(6) if row.finished_at else unused_code()
        if not (row.started_at or row.finished_at):
            return row
        header, steps = _read_log(*entry.file("log"), row)
        if not row.finished_at:
            header, steps = _carried_on(header, steps)
        row.length = len(steps)
        row.save()
        stored.Header.objects.create(table=row, document=json.dumps(header))
        stored.Entry.objects.bulk_create(
            stored.Entry(table=row, number=number, document=json.dumps(step), created_at=at)
            for number, (at, step) in enumerate(steps)
        )
        return row


def settle_tables(game: Game) -> None:
    """A game in play waits for its players. One that came without its table cannot go on."""
    tables = stored.Table.objects.filter(playtest__game=game, finished_at=None)
    for table in tables.exclude(started_at=None).select_related("playtest"):
        _pause(table)
        if not table.is_shared:
            # The phones' links were the other site's.
            stored.SeatLink.objects.bulk_create(
                stored.SeatLink(table=table, seat=seat, is_claimed=False)
                for seat in table.playtest.seats.filter(is_bot=False)
            )
    for playtest in game.playtests.filter(state=Playtest.State.PLAYING, table=None):
        abandoned = replace(result_of(playtest), state=Playtest.State.ABANDONED.value)
        record_result_by_hand(playtest, abandoned)


def _pause(table: stored.Table) -> None:
    """From its last move, so that the time in the file is not counted as play."""
    last = table.playtest.stretches.last()
    if not (last and last.kind == clock.PAUSED):
        touched = filter(None, [table.started_at, table.moved_at, last.began_at if last else None])
        clock.begin_stretch(table, clock.PAUSED, max(touched))


def _carried_on(header: Any, steps: list[tuple[Any, Any]]) -> tuple[Any, list[tuple[Any, Any]]]:
    """A table in play on a sheet of 0.1.0 goes on with the converted one."""
    if not (carried := carried_on_if_old(header, [step for _, step in steps])):
        return header, steps
    times = chain((at for at, _ in steps), repeat(steps[-1][0]))
    return carried.header, list(zip(times, carried.entries, strict=False))


def _read_log(path: str, data: bytes, table: stored.Table) -> tuple[Any, list[tuple[Any, Any]]]:
    lines = decoded(path, data).strip().split("\n")
    if len(lines) > limits.TABLE_ENTRIES + 1:
        raise Misread(f"{path} has more than the limit of {limits.TABLE_ENTRIES:,} entries.")
    seats, stage = (
        table.playtest.seats.count(),
        "a finished" if table.finished_at else "an unfinished",
    )
    try:
        header, *rest = map(json.loads, lines)
        steps = [(datetime.datetime.fromisoformat(line["at"]), line["entry"]) for line in rest]
        game = engine.Game(header, [step for _, step in steps], None)
        if bool(game.result) != bool(table.finished_at) or game.rules.players != seats:
            raise ValueError(f"it must hold {stage} game of the playtest's {seats} seats")
    except Exception as error:  # The engine trusts its own logs, so a damaged one fails any way.
        raise Misread(f"{path} is not a table's log that can be replayed ({error}).") from error
    return header, steps
