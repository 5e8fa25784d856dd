"""What the log form holds when it opens, by field name."""

import json
from uuid import uuid4

from django.utils import timezone

from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_version
from designlab.formats.scores import write_score
from designlab.playtests import listing
from designlab.playtests.log.own_measures import measures_to_ask
from designlab.playtests.log.results import Rule, has_shared_scores, result_of, winner_rule
from designlab.playtests.models import Playtest
from designlab.web.edits import OPENED, Value
from designlab.web.playtests import measure_fields
from designlab.web.playtests.form_parts import Sides, Together, Winners, option_field
from designlab.web.playtests.seat_rows import with_names, with_teams

BLANK_SEATS = 4


def fresh(game: Game, version: Version | None) -> dict[str, str]:
    typed = _today(game, version or latest_version(game))
    if last := listing.newest_playtests(game).first():
        typed |= _way_of_playing(last)
    return with_names(typed, (), at_least=BLANK_SEATS)


def again(playtest: Playtest) -> dict[str, str]:
    """The same group sits down to the same game."""
    typed = _today(playtest.game, playtest.version) | _options(playtest)
    typed |= _way_of_playing(playtest) | {"kind": playtest.kind}
    names = listing.names_at(playtest)
    typed = with_names(typed, names, at_least=len(names) or BLANK_SEATS)
    return with_teams(typed, listing.teams_at(playtest))


def as_stored(playtest: Playtest) -> dict[str, str]:
    return as_opened(stored_values(playtest))


def as_opened(values: dict[str, Value]) -> dict[str, str]:
    typed = {name: _as_typed(value) for name, value in values.items()}
    return typed | {OPENED: json.dumps(values)}


def stored_values(playtest: Playtest) -> dict[str, Value]:
    """Winners that follow from the scores are not ticked, as ticks would overrule a new score."""
    seats = playtest.seats.select_related("tester")
    result, rule = result_of(playtest), winner_rule(playtest)
    keys = [f"s{seat.pk}" for seat in seats]
    values: dict[str, Value] = {
        "version": str(playtest.version_id or ""),
        "date": playtest.date.isoformat() if playtest.date else "",
        "rows": keys,
        "seat_order_known": playtest.seat_order_known,
        "shared_scores": has_shared_scores(playtest, seats),
        "winners": Winners.NOBODY if result.winners == () else rule.value,
        "together": _together(playtest, result.winners),
        "kind": playtest.kind,
        "minutes": write_score(shown_minutes(result.minutes)),
        "ending": playtest.ending.strip(),
        "notes": playtest.notes.replace("\r\n", "\n").strip(),
        "abandoned": playtest.state == Playtest.State.ABANDONED,
    }
    for key, seat in zip(keys, seats, strict=True):
        values[f"name_{key}"] = seat.tester.name if seat.tester else ""
        values[f"score_{key}"] = write_score(seat.score)
        values[f"won_{key}"] = bool(seat.won) and rule == Rule.TICKED
        values[f"team_{key}"], values[f"role_{key}"] = seat.team, seat.role
    for measure in measures_to_ask(playtest.game, playtest):
        if measure.key in playtest.measures:
            values |= measure_fields.as_typed(measure, playtest.measures[measure.key], keys)
    way = _way_of_playing(playtest)
    return {**values, **_options(playtest), **way, "has_roles": bool(way["has_roles"])}


def shown_minutes(minutes: float | None) -> float | None:
    return None if minutes is None else round(minutes, 1)


def _as_typed(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else ""
    return " ".join(value) if isinstance(value, list) else value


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
        "winners": Winners.LOWEST if listing.lowest_won_last(game) else Winners.HIGHEST,
        "sending": str(uuid4()),
    }


def _options(playtest: Playtest) -> dict[str, str]:
    return {option_field(name): str(value) for name, value in playtest.options.items()}
