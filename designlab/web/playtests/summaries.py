"""A playtest in the words and rows that its pages show."""

from typing import NamedTuple

from django.utils.text import capfirst, get_text_list

from designlab.playtests.models import OwnMeasure, Playtest, Seat
from designlab.playtests.own_measures import measures_by_key
from designlab.playtests.results import result_of, team_scores


class Measure(NamedTuple):
    title: str
    values: list[float | None]
    is_yes_no: bool


def outcome_of(playtest: Playtest) -> str:
    if playtest.state != Playtest.State.FINISHED:
        return playtest.get_state_display()
    winners, seats = result_of(playtest).winners, list(playtest.seats.all())
    if winners is None:
        return "Result not noted" if playtest.is_cooperative else "Winner not noted"
    if len(seats) == 1:
        return f"{seats[0]} {'won' if winners else 'lost'}"
    if playtest.is_cooperative:
        return "The players won" if winners else "The players lost"
    if not winners:
        return "Nobody won"
    sides = _winning_sides(seats)
    totals = team_scores([seat.score for seat in seats], [seat.team for seat in seats])
    best = {total for seat, total in zip(seats, totals, strict=True) if seat.won}
    verb = "tied" if len(sides) > 1 and len(best) == 1 and None not in best else "won"
    return f"{'Everyone' if len(winners) == len(seats) else get_text_list([*sides], 'and')} {verb}"


def measures_of(playtest: Playtest, *, by_seat: bool) -> list[Measure]:
    own = measures_by_key(playtest.game)
    return [
        Measure(
            own[key].name if key in own else title_of(key),
            [_rounded(value) for value in (count if by_seat else [count])],
            key in own and own[key].kind == OwnMeasure.Kind.YES_NO and count in (0, 1),
        )
        for key, count in playtest.measures.items()
        if isinstance(count, list) == by_seat
    ]


def title_of(name: str) -> str:
    return capfirst(name.replace("_", " "))


def team_title(team: str) -> str:
    """A bare "A" or "2" would not read as a team."""
    return f"Team {team}" if len(team) == 1 or team.isdecimal() else team


def is_corrected(playtest: Playtest) -> bool:
    return bool(playtest.table_result and playtest.corrections)


def _winning_sides(seats: list[Seat]) -> list[str]:
    """A team's name stands for its members, if they all won."""
    whole = {seat.team for seat in seats if seat.team} - {s.team for s in seats if not s.won}
    names = (team_title(s.team) if s.team in whole else str(s) for s in seats if s.won)
    return list(dict.fromkeys(names))


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
