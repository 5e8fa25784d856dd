"""A playtest in the words and rows that its pages show."""

from typing import NamedTuple

from django.utils.text import get_text_list

from designlab.designs.content import Content
from designlab.playtests.log.option_words import measure_labels, options_of, pick_title, title_of
from designlab.playtests.log.own_measures import measures_by_key
from designlab.playtests.log.results import result_of, side_scores
from designlab.playtests.models import OwnMeasure, Playtest, Seat


class MeasureSummary(NamedTuple):
    title: str
    values: list[float | None]
    is_yes_no: bool


class TeamTotal(NamedTuple):
    title: str
    score: float
    won: bool


def outcome_of(playtest: Playtest) -> str:
    if playtest.state != Playtest.State.FINISHED:
        return playtest.get_state_display()
    winners, seats = result_of(playtest).winners, list(playtest.seats.all())
    if winners is None:
        return "Result not noted" if playtest.is_cooperative else "Winner not noted"
    if len(seats) == 1:
        return f"{seats[0].label} {'won' if winners else 'lost'}"
    if playtest.is_cooperative:
        return "The players won" if winners else "The players lost"
    if not winners:
        return "Nobody won"
    sides = _winning_sides(seats)
    totals = side_scores(playtest)
    best = {total for seat, total in zip(seats, totals, strict=True) if seat.won}
    verb = "tied" if len(sides) > 1 and len(best) == 1 and None not in best else "won"
    return f"{'Everyone' if len(winners) == len(seats) else get_text_list([*sides], 'and')} {verb}"


def measures_of(playtest: Playtest, *, by_seat: bool) -> list[MeasureSummary]:
    own, labels = measures_by_key(playtest.game), measure_labels(_content(playtest))
    return [
        MeasureSummary(
            own[key].name if key in own else labels.get(key) or title_of(key),
            [_rounded(value) for value in (count if by_seat else [count])],
            key in own and own[key].kind == OwnMeasure.Kind.YES_NO and count in (0, 1),
        )
        for key, count in playtest.measures.items()
        if isinstance(count, list) == by_seat
    ]


def options_picked(playtest: Playtest) -> list[tuple[str, str]]:
    known = options_of(_content(playtest))
    picked = []
    for name, pick in playtest.options.items():
        label, picks = known.get(name, (title_of(name), {}))
        picked.append((label, picks.get(pick) or pick_title(str(pick))))
    return picked


def team_totals(playtest: Playtest) -> list[TeamTotal]:
    totals = zip(playtest.seated, side_scores(playtest), strict=True)
    teams = {seat.team: total for seat, total in totals if seat.team and total is not None}
    lost = {seat.team for seat in playtest.seated if not seat.won}
    return [TeamTotal(team_title(team), total, team not in lost) for team, total in teams.items()]


def team_title(team: str) -> str:
    """A bare "A" or "2" would not read as a team."""
    return f"Team {team}" if len(team) == 1 or team.isdecimal() else team


def is_corrected(playtest: Playtest) -> bool:
    return bool(playtest.table_result and playtest.corrections)


def _winning_sides(seats: list[Seat]) -> list[str]:
    """A team's name stands for its members, if they all won."""
    whole = {seat.team for seat in seats if seat.team} - {s.team for s in seats if not s.won}
    names = (team_title(s.team) if s.team in whole else s.label for s in seats if s.won)
    return list(dict.fromkeys(names))


def _content(playtest: Playtest) -> Content:
    return playtest.version.content if playtest.version else Content()


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
