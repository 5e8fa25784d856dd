from collections.abc import Sequence
from functools import cache

from django.db import transaction

from designlab import limits
from designlab.designs.drafts import lock_history
from designlab.designs.models import Game, Version
from designlab.designs.versions import freeze
from designlab.errors import Refusal
from designlab.formats.plays import Play, PlayLog
from designlab.formats.plays.log import measure_key
from designlab.planner import recount_on_commit
from designlab.playtests.importing.labels import versions_named
from designlab.playtests.importing.repeats import Arrival, arrivals
from designlab.playtests.models import Playtest, Seat, Tester
from designlab.playtests.results import Result, give_result
from designlab.playtests.testers import Register

ENDING_CHARACTERS = 200
ROLE_CHARACTERS = 100
ROWS_AT_ONCE = 500


def title_in(log: PlayLog, names: Sequence[str]) -> str | None:
    """The file's only game, or the first of these names that it has."""
    if len(log.games) == 1:
        return next(iter(log.games))
    titles = {title.casefold(): title for title in log.games}
    wanted = (" ".join(name.casefold().split()) for name in names if name.strip())
    return next((titles[name] for name in wanted if name in titles), None)


def names_of(game: Game) -> list[str]:
    return [game.title, *game.aliases.split(",")]


def arriving_plays(game: Game, plays: Sequence[Play]) -> list[Arrival[Play]]:
    """A play in the bin was imported before, and stays there."""
    stored = Playtest.with_binned.filter(game=game).values_list("uuid", flat=True)
    return arrivals(game, plays, (play.key for play in plays), stored)


@transaction.atomic
def import_plays(game: Game, plays: Sequence[Play], version: Version | None = None) -> int:
    """How many were new. `version` is for the plays that name none."""
    lock_history(game)
    new = [arrival for arrival in arriving_plays(game, plays) if arrival.is_new]
    versions = versions_named(game, ((each.item.version, each.item.date) for each in new))
    # A column is headed by a measure's name, which may have changed since its key was made.
    keys = {measure_key(measure.name): measure.key for measure in game.own_measures.all()}
    played = cache(lambda one: one and freeze(one, Version.Seal.PLAYED))
    register, playtests, seats = Register(game), [], []
    for play, uuid, _ in new:
        playtest = Playtest(
            game=game,
            uuid=uuid,
            version=played(versions.get(play.version, version)),
            source=Playtest.Source.IMPORTED,
            date=play.date,
            kind=play.kind,
            seat_order_known=play.seat_order_known,
            measures={keys.get(key, key): count for key, count in play.measures.items()},
        )
        playtests.append(playtest)
        try:
            seats += _seat_and_score(playtest, play, register)
        except Refusal as refusal:
            when = play.date or "unknown date"
            raise Refusal(f"Nothing was imported. In the play of {when}: {refusal}") from None
    Playtest.objects.bulk_create(playtests, batch_size=ROWS_AT_ONCE)
    Seat.objects.bulk_create(seats, batch_size=ROWS_AT_ONCE)
    recount_on_commit(Playtest, Seat, Tester)
    return len(new)


def _seat_and_score(playtest: Playtest, play: Play, register: Register) -> list[Seat]:
    is_long = len(play.ending) > ENDING_CHARACTERS
    notes = f"{play.ending}\n{play.notes}".strip() if is_long else play.notes
    if len(notes) > limits.TEXT_CHARACTERS:
        raise Refusal(f"Notes have at most {limits.TEXT_CHARACTERS:,} characters.")
    if len(play.players) > limits.PLAYTEST_SEATS:
        raise Refusal(f"A playtest has at most {limits.PLAYTEST_SEATS} seats.")
    playtest.notes = notes
    seats = [
        Seat(playtest=playtest, number=number, tester=register.named(player.name))
        for number, player in enumerate(play.players, start=1)
    ]
    give_result(playtest, seats, _result(play, "" if is_long else play.ending))
    return seats


def _result(play: Play, ending: str) -> Result:
    seats = dict(enumerate(play.players, 1))
    is_decided = any(player.winner is not None for player in play.players)
    return Result(
        state=Playtest.State.ABANDONED if play.is_abandoned else Playtest.State.FINISHED,
        minutes=play.minutes,
        ending=ending,
        winners=tuple(n for n, player in seats.items() if player.winner) if is_decided else None,
        scores={n: player.score for n, player in seats.items() if player.score is not None},
        roles={n: player.role[:ROLE_CHARACTERS] for n, player in seats.items()},
        teams={n: player.team[:ROLE_CHARACTERS] for n, player in seats.items()},
        is_cooperative=play.is_cooperative,
    )
