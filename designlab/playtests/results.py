"""A playtest's result: what its table worked out, under whatever was corrected by hand."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import transaction

from designlab.playtests.models import Playtest


class Result(msgspec.Struct, frozen=True):
    state: str = Playtest.State.FINISHED.value
    minutes: float | None = None
    ending: str = ""
    # By seat number. `winners` is None when unknown, and empty when nobody won.
    winners: tuple[int, ...] | None = None
    scores: dict[int, float] = {}
    roles: dict[int, str] = {}


IN_PLAY = Result(state=Playtest.State.PLAYING.value)


@transaction.atomic
def record_table_result(playtest: Playtest, result: Result) -> None:
    """Called when a table's game ends, and with `IN_PLAY` when that ending is undone."""
    _lock(playtest)
    playtest.table_result = _facts(result)
    _combine(playtest)


@transaction.atomic
def record_result_by_hand(playtest: Playtest, result: Result, seen: Result | None = None) -> None:
    """Keep only what differs from the table's result, so that the rest still follows the table.

    `seen` is what the person was shown. What they left alone is then no correction, even if the
    table has moved on since.
    """
    _lock(playtest)
    typed, derived = _facts(result), playtest.table_result
    if seen:
        shown = _facts(seen)
        changed = [name for name in typed | shown if typed.get(name) != shown.get(name)]
        current = _facts(result_of(Playtest.with_binned.get(pk=playtest.pk)))
        typed = current | {name: typed.get(name) for name in changed}
    playtest.corrections = {
        name: typed.get(name) for name in typed | derived if typed.get(name) != derived.get(name)
    }
    _combine(playtest)


def result_of(playtest: Playtest) -> Result:
    seats = playtest.seats.all()
    winners_known = any(seat.won is not None for seat in seats)
    nobody_won = playtest.corrections.get("winners") == []
    return Result(
        state=playtest.state,
        minutes=playtest.minutes,
        ending=playtest.ending,
        winners=tuple(s.number for s in seats if s.won) if winners_known or nobody_won else None,
        scores={seat.number: seat.score for seat in seats if seat.score is not None},
        roles={seat.number: seat.role for seat in seats if seat.role},
    )


def best_seats(scores: Sequence[float | None], *, lowest: bool = False) -> tuple[int, ...] | None:
    """The seat numbers with the best score. A missing score, or playing alone, decides nothing."""
    known = [score for score in scores if score is not None]
    if len(known) < max(2, len(scores)):
        return None
    best = min(known) if lowest else max(known)
    return tuple(number for number, score in enumerate(known, start=1) if score == best)


def _lock(playtest: Playtest) -> None:
    locked = Playtest.with_binned.select_for_update()
    playtest.refresh_from_db(fields=["table_result", "corrections"], from_queryset=locked)


def _facts(result: Result) -> dict[str, Any]:
    """One entry for each thing that can be corrected on its own."""
    return {
        "state": str(result.state),
        "minutes": result.minutes,
        "ending": result.ending,
        "winners": None if result.winners is None else sorted(result.winners),
        **{f"score {number}": score for number, score in result.scores.items()},
        **{f"role {number}": role for number, role in result.roles.items() if role},
    }


def _combine(playtest: Playtest) -> None:
    facts = playtest.table_result | playtest.corrections
    playtest.state = facts["state"]
    playtest.minutes = facts.get("minutes")
    playtest.ending = facts.get("ending") or ""
    playtest.save(update_fields=["state", "minutes", "ending", "table_result", "corrections"])
    winners = facts.get("winners")
    seats = list(playtest.seats.all())
    for seat in seats:
        seat.score = facts.get(f"score {seat.number}")
        seat.role = facts.get(f"role {seat.number}") or ""
        seat.won = None if winners is None else seat.number in winners
    playtest.seats.bulk_update(seats, ["score", "role", "won"])
