"""What the log form holds when it opens, by field name."""

from uuid import uuid4

import msgspec
from django.utils import timezone

from designlab.designs.history import latest_version
from designlab.designs.models import Game, Version
from designlab.formats.scores import write_score
from designlab.playtests import reading
from designlab.playtests.models import Playtest
from designlab.playtests.own_measures import measures_to_ask
from designlab.playtests.results import result_of
from designlab.web.playtests import measure_fields
from designlab.web.playtests.form_parts import Sides, Together, Winners
from designlab.web.playtests.forms import option_field
from designlab.web.playtests.seat_rows import row_keys, with_names, with_teams

BLANK_SEATS = 4


def fresh(game: Game, version: Version | None) -> dict[str, str]:
    typed = _today(game, version or latest_version(game))
    if last := reading.newest_playtests(game).first():
        typed |= _way_of_playing(last)
    return with_names(typed, (), at_least=BLANK_SEATS)


def again(playtest: Playtest) -> dict[str, str]:
    """The same group sits down to the same game."""
    typed = _today(playtest.game, playtest.version) | _options(playtest)
    typed |= _way_of_playing(playtest) | {"kind": playtest.kind}
    names = reading.names_at(playtest)
    typed = with_names(typed, names, at_least=len(names) or BLANK_SEATS)
    return with_teams(typed, reading.teams_at(playtest))


def as_stored(playtest: Playtest) -> dict[str, str]:
    seats = playtest.seats.select_related("tester")
    result = result_of(playtest)
    minutes = None if result.minutes is None else round(result.minutes, 1)
    typed = {
        "version": str(playtest.version_id or ""),
        "date": playtest.date.isoformat() if playtest.date else "",
        "rows": " ".join(f"s{seat.pk}" for seat in seats),
        "winners": Winners.NOBODY if result.winners == () else Winners.TICKED,
        "together": _together(playtest, result.winners),
        "kind": playtest.kind,
        "minutes": write_score(minutes),
        "ending": playtest.ending,
        "notes": playtest.notes,
        "abandoned": "on" if playtest.state == Playtest.State.ABANDONED else "",
        "seen": msgspec.json.encode(msgspec.structs.replace(result, minutes=minutes)).decode(),
    }
    for seat in seats:
        typed[f"name_s{seat.pk}"] = seat.tester.name if seat.tester else ""
        typed[f"score_s{seat.pk}"] = write_score(seat.score)
        typed[f"won_s{seat.pk}"] = "on" if seat.won else ""
        typed[f"team_s{seat.pk}"], typed[f"role_s{seat.pk}"] = seat.team, seat.role
    counted = [m for m in measures_to_ask(playtest.game, playtest) if m.key in playtest.measures]
    typed["counted"] = " ".join(measure.key for measure in counted)
    for measure in counted:
        typed |= measure_fields.as_typed(measure, playtest.measures[measure.key], row_keys(typed))
    return typed | _options(playtest) | _way_of_playing(playtest)


def _way_of_playing(playtest: Playtest) -> dict[str, str]:
    seats = playtest.seats.all()
    apart = Sides.TEAMS if any(seat.team for seat in seats) else Sides.RIVALS
    return {
        "sides": Sides.TOGETHER if playtest.is_cooperative else apart,
        "has_roles": "on" if any(seat.role for seat in seats) else "",
    }


def _together(playtest: Playtest, winners: tuple[int, ...] | None) -> str:
    if winners is None or not playtest.seats.exists():
        return Together.UNKNOWN
    return Together.WON if winners else Together.LOST


def _today(game: Game, version: Version | None) -> dict[str, str]:
    return {
        "version": str(version.pk) if version else "",
        "date": timezone.localdate().isoformat(),
        "winners": Winners.LOWEST if reading.lowest_won_last(game) else Winners.HIGHEST,
        "sending": str(uuid4()),
    }


def _options(playtest: Playtest) -> dict[str, str]:
    return {option_field(name): str(value) for name, value in playtest.options.items()}
