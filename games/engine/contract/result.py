"""How a game came out."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from games.engine.state.header import Header
from games.engine.state.table_state import State

ENDED_EARLY = "ended_early"


class Result(Struct, frozen=True):
    ending: str
    ending_label: str
    winners: list[int]
    # By seat; None for a player who has no score.
    scores: list[float | None] | None
    # By seat; "" for none.
    roles: list[str]
    # The mean of each measure, or a list of means by seat. What was never measured is missing.
    measures: dict[str, float | list[float | None]]


def result_of(header: Header, state: State) -> Result | None:
    if state.outcome is None:
        return None
    ending = state.outcome["ending"]
    revealed = state.outcome.get("roles", header.roles)
    return Result(
        ending=ending,
        ending_label=({ENDED_EARLY: "Ended early"} | header.endings).get(ending, ending),
        winners=state.outcome["winners"],
        scores=_scores(state.outcome),
        roles=[secret or public for secret, public in zip(revealed, header.roles, strict=True)],
        measures=_means(state),
    )


def scores_so_far(state: State) -> tuple[list[int | None] | None, int]:
    """The players' counters named "score", and their decimal places."""
    names = [f"score.{seat}" for seat in range(state.rules.players)]
    if not all(name in state.slots and state.slots[name].shape == "counter" for name in names):
        return None, 0
    scores = [state.values.get(name) for name in names]
    is_scored = any(score is not None for score in scores)
    return (scores, state.slots[names[0]].places) if is_scored else (None, 0)


def _scores(outcome: dict[str, Any]) -> list[float | None] | None:
    scores: list[float | None] | None = outcome.get("scores")
    if scores is None or "places" not in outcome:
        return scores
    return [None if score is None else score / 10 ** outcome["places"] for score in scores]


def _means(state: State) -> dict[str, float | list[float | None]]:
    seen: dict[str, dict[int | None, list[Fraction]]] = {}
    for name, value, seat, per in state.measures:
        seen.setdefault(name, {}).setdefault(seat, []).append(Fraction(value, per))
    means: dict[str, float | list[float | None]] = {}
    for name, by_seat in seen.items():
        mean = {seat: float(sum(values) / len(values)) for seat, values in by_seat.items()}
        means[name] = (
            mean[None] if None in mean else list(map(mean.get, range(state.rules.players)))
        )
    return means
