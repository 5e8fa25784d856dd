"""A playtest's result: what its table worked out, under whatever was corrected by hand."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import Any

import msgspec
from django.db import transaction

from designlab.playtests.models import Playtest, Seat


class Rule(StrEnum):
    """How the winners were decided."""

    HIGHEST = "highest"
    LOWEST = "lowest"
    # Someone said who won, whatever the scores.
    TICKED = "ticked"


class Result(msgspec.Struct, frozen=True):
    state: str = Playtest.State.FINISHED.value
    minutes: float | None = None
    ending: str = ""
    # By seat number. `winners` is None when unknown, and empty when nobody won.
    winners: tuple[int, ...] | None = None
    scores: dict[int, float] = {}
    roles: dict[int, str] = {}
    teams: dict[int, str] = {}
    # The players won or lost together, against the game.
    is_cooperative: bool = False
    # A `Rule`, if one was chosen. `winner_rule` works it out for other results.
    decided_by: str = ""
    # Each member's score is the whole team's. None if nobody said: see `has_shared_scores`.
    shared_scores: bool | None = None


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


def give_result(playtest: Playtest, seats: Sequence[Seat], result: Result) -> None:
    """As `record_result_by_hand`, for new rows that are yet to be saved."""
    playtest.corrections = {name: fact for name, fact in _facts(result).items() if fact is not None}
    _fill(playtest, seats)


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
        teams={seat.number: seat.team for seat in seats if seat.team},
        is_cooperative=playtest.is_cooperative,
        decided_by=playtest.corrections.get("decided by") or "",
        shared_scores=playtest.corrections.get("shared scores"),
    )


def winner_rule(playtest: Playtest) -> Rule:
    """The rule that a corrected score is put through: the one chosen, or else one that fits."""
    result, seats = result_of(playtest), playtest.seats.all()
    if result.decided_by == Rule.TICKED or result.is_cooperative:
        return Rule.TICKED
    scores, teams = [seat.score for seat in seats], [seat.team for seat in seats]
    shared = has_shared_scores(playtest, seats)
    for rule in sorted((Rule.HIGHEST, Rule.LOWEST), key=lambda rule: rule != result.decided_by):
        best = best_seats(scores, teams, lowest=rule == Rule.LOWEST, shared=shared)
        if result.state == Playtest.State.ABANDONED:
            best = None
        if best == result.winners and (best or rule == result.decided_by):
            return rule
    return Rule.TICKED


def has_shared_scores(playtest: Playtest, seats: Iterable[Seat]) -> bool:
    """Where nobody said, team-mates' equal scores count once only if the winners bear that out."""
    seats = list(seats)
    scores, teams = [seat.score for seat in seats], [seat.team for seat in seats]
    if not any(teams) or team_mates_differ(scores, teams):
        return False
    if team_scores(scores, teams) == team_scores(scores, teams, shared=True):
        return False
    if (said := playtest.corrections.get("shared scores")) is not None:
        return bool(said)
    winners = tuple(seat.number for seat in seats if seat.won)
    highest, lowest = (best_seats(scores, teams, lowest=low, shared=True) for low in (False, True))
    return winners == highest or winners == lowest != best_seats(scores, teams)


def side_scores(playtest: Playtest) -> list[float | None]:
    """`team_scores` for a stored playtest."""
    seats = playtest.seated
    scores, teams = [seat.score for seat in seats], [seat.team for seat in seats]
    return team_scores(scores, teams, shared=has_shared_scores(playtest, seats))


def team_scores(
    scores: Sequence[float | None], teams: Sequence[str], *, shared: bool = False
) -> list[float | None]:
    """What each seat's team scored. A seat with no team is a team of one.

    Members' scores are added up, unless they are `shared`: each then wrote the team's score.
    """
    given = _by_side(scores, teams)
    totals = {side: some[0] if shared else round(sum(some), 9) for side, some in given.items()}
    return [totals.get(side) for side in _sides(len(scores), teams)]


def team_mates_differ(scores: Sequence[float | None], teams: Sequence[str]) -> bool:
    return any(len(set(some)) > 1 for some in _by_side(scores, teams).values())


def best_seats(
    scores: Sequence[float | None],
    teams: Sequence[str] = (),
    *,
    lowest: bool = False,
    shared: bool = False,
) -> tuple[int, ...] | None:
    """The seat numbers with the best score. A missing score, or no rival, decides nothing."""
    known = [score for score in team_scores(scores, teams, shared=shared) if score is not None]
    if len(known) < len(scores) or len(set(_sides(len(scores), teams))) < 2:
        return None
    best = min(known) if lowest else max(known)
    return tuple(number for number, score in enumerate(known, start=1) if score == best)


def _by_side(scores: Sequence[float | None], teams: Sequence[str]) -> dict[str | int, list[float]]:
    given: dict[str | int, list[float]] = {}
    for side, score in zip(_sides(len(scores), teams), scores, strict=True):
        if score is not None:
            given.setdefault(side, []).append(score)
    return given


def _sides(seats: int, teams: Sequence[str]) -> list[str | int]:
    return [team or place for place, team in zip_longest(range(seats), teams)]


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
        **{f"team {number}": team for number, team in result.teams.items() if team},
        **({"cooperative": True} if result.is_cooperative else {}),
        **({"decided by": str(result.decided_by)} if result.decided_by else {}),
        **({} if result.shared_scores is None else {"shared scores": result.shared_scores}),
    }


def _combine(playtest: Playtest) -> None:
    seats = list(playtest.seats.all())
    _fill(playtest, seats)
    combined = ["state", "minutes", "ending", "is_cooperative"]
    playtest.save(update_fields=[*combined, "table_result", "corrections"])
    playtest.seats.bulk_update(seats, ["score", "role", "team", "won"])


def _fill(playtest: Playtest, seats: Sequence[Seat]) -> None:
    facts = playtest.table_result | playtest.corrections
    playtest.state = facts["state"]
    playtest.minutes = facts.get("minutes")
    playtest.ending = facts.get("ending") or ""
    playtest.is_cooperative = bool(facts.get("cooperative"))
    winners = facts.get("winners")
    for seat in seats:
        seat.score = facts.get(f"score {seat.number}")
        seat.role = facts.get(f"role {seat.number}") or ""
        seat.team = facts.get(f"team {seat.number}") or ""
        seat.won = None if winners is None else seat.number in winners
