"""What the log form holds when it opens, by field name."""

from uuid import uuid4

import msgspec
from django.utils import timezone

from designlab.designs.history import latest_version
from designlab.designs.models import Game, Version
from designlab.formats.scores import write_score
from designlab.playtests import reading
from designlab.playtests.models import Playtest
from designlab.playtests.results import result_of
from designlab.web.playtests.forms import Winners, option_field
from designlab.web.playtests.seat_rows import with_names

BLANK_SEATS = 4


def fresh(game: Game, version: Version | None) -> dict[str, str]:
    return with_names(_today(game, version or latest_version(game)), (), at_least=BLANK_SEATS)


def again(playtest: Playtest) -> dict[str, str]:
    """The same group sits down to the same game."""
    typed = _today(playtest.game, playtest.version) | _options(playtest)
    names = reading.names_at(playtest)
    return with_names(typed, names, at_least=len(names) or BLANK_SEATS)


def as_stored(playtest: Playtest) -> dict[str, str]:
    seats = playtest.seats.select_related("tester")
    result = result_of(playtest)
    minutes = None if result.minutes is None else round(result.minutes, 1)
    typed = {
        "version": str(playtest.version_id or ""),
        "date": playtest.date.isoformat() if playtest.date else "",
        "rows": " ".join(f"s{seat.pk}" for seat in seats),
        "winners": Winners.NOBODY if result.winners == () else Winners.TICKED,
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
    return typed | _options(playtest)


def _today(game: Game, version: Version | None) -> dict[str, str]:
    return {
        "version": str(version.pk) if version else "",
        "date": timezone.localdate().isoformat(),
        "winners": Winners.LOWEST if reading.lowest_won_last(game) else Winners.HIGHEST,
        "sending": str(uuid4()),
    }


def _options(playtest: Playtest) -> dict[str, str]:
    return {option_field(name): str(value) for name, value in playtest.options.items()}
