"""A playtest in the words and rows that its pages show."""

from typing import NamedTuple

from django.utils.text import capfirst, get_text_list

from designlab.playtests.models import Playtest
from designlab.playtests.results import result_of


class Measure(NamedTuple):
    title: str
    values: list[float | None]


def outcome_of(playtest: Playtest) -> str:
    if playtest.state != Playtest.State.FINISHED:
        return playtest.get_state_display()
    winners, seats = result_of(playtest).winners, playtest.seats.all()
    if winners is None:
        return "Winner not noted"
    if not winners:
        return "Nobody won"
    if len(winners) == len(seats) > 1:
        return "Everyone won"
    return f"{get_text_list([str(seat) for seat in seats if seat.won], 'and')} won"


def measures_of(playtest: Playtest, *, by_seat: bool) -> list[Measure]:
    return [
        Measure(title_of(name), [_rounded(v) for v in (m if by_seat else [m])])
        for name, m in playtest.measures.items()
        if isinstance(m, list) == by_seat
    ]


def title_of(name: str) -> str:
    return capfirst(name.replace("_", " "))


def is_corrected(playtest: Playtest) -> bool:
    return bool(playtest.table_result and playtest.corrections)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
