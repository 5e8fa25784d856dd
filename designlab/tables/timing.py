"""Where a table's time went, as measures of its playtest."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from designlab.tables.clock import LONG_BREAK, PAUSED, PLAYING, TEACHING, Clock, clock_of
from designlab.tables.models import Table
from games.engine import TABLE, Game

Json = dict[str, Any]
# Seconds of play between two entries, and the seats whose turn it was.
Span = tuple[float, list[int]]
# The values in which the sheets count the turns that were passed.
TURN_COUNTS = ("turns", "turns_passed", "#turns passed")


def time_measures(table: Table, game: Game) -> Json:
    """What the table cannot know is missing."""
    clock = clock_of(table)
    return _breaks(clock) | _turns(table, game, clock)


def _breaks(clock: Clock) -> Json:
    pauses = list(clock.lengths(PAUSED))
    short = [pause.total_seconds() for pause in pauses if pause <= LONG_BREAK]
    long_breaks = len(pauses) - len(short)
    measures = {
        "minutes_teaching": round(clock.seconds_of(TEACHING) / 60, 1),
        "minutes_paused": round(sum(short) / 60, 1),
        "sittings": long_breaks and long_breaks + 1,
    }
    return {name: value for name, value in measures.items() if value}


def _turns(table: Table, game: Game, clock: Clock) -> Json:
    stored_at = table.entries.values_list("created_at", flat=True)
    seconds = [clock.seconds_of(PLAYING, at) for at in stored_at]
    lengths = [after - before for before, after in pairwise(seconds)]
    spans = list(zip(lengths, _on_turn(game.entries()), strict=False))
    if not any(seats for _, seats in spans):
        return {}
    by_seat = [
        {} if seat.is_bot or seat.bot_moves else _seat_times(seat.in_engine, spans)
        for seat in table.playtest.seats.all()
    ]
    names = dict.fromkeys(name for times in by_seat for name in times)
    return {name: [times.get(name) for times in by_seat] for name in names}


def _seat_times(seat: int, spans: list[Span]) -> dict[str, float]:
    """A turn lasts for as long as the table waits for a seat, however many taps that takes."""
    turns: list[float] = []
    waits: list[float] = []
    for is_turn, run in groupby(spans, key=lambda span: seat in span[1]):
        (turns if is_turn else waits).append(sum(seconds for seconds, _ in run))
    times = {"seconds_per_turn": round(sum(turns) / len(turns), 1)} if turns else {}
    return times | {
        "minutes_waiting": round(sum(waits) / 60, 1),
        "longest_wait_in_seconds": round(max(waits, default=0)),
    }


def _on_turn(entries: list[Json]) -> Iterator[list[int]]:
    """After each entry. A shared pad knows only if the table used it to pass the turn."""
    effects = (effect for entry in entries for effect in entry.get("effects", ()))
    passes_turns = any(effect[0] == "set" and effect[1] in TURN_COUNTS for effect in effects)
    history: list[tuple[list[int], Any]] = []
    awaited: list[int] = []
    turn = None
    for entry in entries:
        if entry["kind"] == "undo":
            awaited, turn = history[entry["input"]["from"] - 1]
        for effect in entry.get("effects", ()):
            if effect[0] == "wait":
                awaited = effect[1]
            elif effect[0] == "set" and effect[1] in ("turn", "#turn"):
                turn = effect[2]
        history.append((awaited, turn))
        yield awaited if TABLE not in awaited else [turn or 0] if passes_turns else []
