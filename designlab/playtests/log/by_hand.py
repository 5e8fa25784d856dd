"""Logging a playtest from what someone typed, and correcting any playtest."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import F

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.playtests.log.own_measures import Count, measures_to_ask, record_counts
from designlab.playtests.log.recording import create_playtest, move_playtest
from designlab.playtests.log.results import Result, record_result_by_hand
from designlab.playtests.models import Playtest, Response, Seat
from designlab.playtests.testers.register import forget_unused, tester_named


class Sitter(NamedTuple):
    name: str = ""
    # The seat that they already have. It moves with them, and so do its responses.
    seat_id: int | None = None


class TypedPlay(NamedTuple):
    version: Version | None = None
    date: datetime.date | None = None
    players: Sequence[Sitter] = ()
    result: Result = Result()
    options: dict[str, str] = {}
    notes: str = ""
    # One of `Playtest.Kind`, if known.
    kind: str = ""
    # By the key of one of the game's own measures. None clears it.
    counts: Mapping[str, Count | None] = {}
    # The players are listed in playing order.
    seat_order_known: bool = False


@transaction.atomic
def log_playtest(
    game: Game, entry: TypedPlay, sending: UUID, group_key: UUID | None = None
) -> Playtest:
    """The same entry sent twice under one `sending` is logged once."""
    _check(entry)
    lock_history(game)
    uuid = uuid5(sending, repr((game.pk, entry.version and entry.version.pk, *entry[1:])))
    if logged := Playtest.with_binned.filter(uuid=uuid).first():
        if logged.binned_at:
            raise Refusal("This playtest has been logged already, and is in the bin.")
        return logged
    playtest = create_playtest(
        game,
        entry.version,
        [player.name for player in entry.players],
        uuid=uuid,
        group_key=group_key,
        date=entry.date,
        options=entry.options,
        notes=entry.notes,
        kind=entry.kind,
        seat_order_known=entry.seat_order_known,
        measures={key: count for key, count in entry.counts.items() if count is not None},
    )
    record_result_by_hand(playtest, entry.result)
    return playtest


@transaction.atomic
def correct_playtest(
    playtest: Playtest, entry: TypedPlay, seen: Result | None = None, group_key: UUID | None = None
) -> None:
    """`seen` is the result that the person was shown, as for `record_result_by_hand`.

    `group_key` is given when they are a member of that group, and not of the game's team.
    """
    _check(entry)
    lock_history(playtest.game)
    if entry.version != playtest.version:
        move_playtest(playtest, entry.version)
    playtest.date, playtest.options, playtest.notes = entry.date, entry.options, entry.notes
    playtest.kind = entry.kind
    playtest.seat_order_known = entry.seat_order_known or playtest.source == Playtest.Source.TABLE
    playtest.save(update_fields=["date", "options", "notes", "kind", "seat_order_known"])
    _reseat(playtest, entry.players, group_key)
    record_counts(playtest, entry.counts)
    record_result_by_hand(playtest, entry.result, seen if has_fixed_seats(playtest) else None)


def has_fixed_seats(playtest: Playtest) -> bool:
    """A table's log refers to seats by number, as do measures by seat that are not on the form."""
    by_seat = {key for key, count in playtest.measures.items() if isinstance(count, list)}
    if by_seat:
        by_seat -= {measure.key for measure in measures_to_ask(playtest.game, playtest)}
    return bool(by_seat) or playtest.source == Playtest.Source.TABLE


def _check(entry: TypedPlay) -> None:
    if len(entry.players) > limits.PLAYTEST_SEATS:
        raise Refusal(f"A playtest has at most {limits.PLAYTEST_SEATS} seats.")
    if len(entry.notes) > limits.TEXT_CHARACTERS:
        raise Refusal(f"Notes have at most {limits.TEXT_CHARACTERS:,} characters.", field="notes")


def _reseat(playtest: Playtest, players: Sequence[Sitter], group_key: UUID | None) -> None:
    stored = Seat.objects.filter(playtest=playtest)
    seats = {seat.pk: seat for seat in stored.select_related("tester")}
    kept = [player.seat_id for player in players]
    if has_fixed_seats(playtest) and kept != list(seats):
        raise Refusal("This playtest's seats were recorded in play, so their order stays as it is.")
    responses = list(playtest.responses(manager="with_binned").exclude(seat=None))
    was = {pk: seat.tester_id for pk, seat in seats.items()}
    stored.exclude(pk__in=[pk for pk in kept if pk]).delete()
    # Out of the way first: no two seats may share a number, even for a moment.
    clear = max([len(players), *(seat.number for seat in seats.values())])
    stored.update(number=F("number") + clear)
    for number, player in enumerate(players, start=1):
        seat = seats.pop(player.seat_id or 0, None) or Seat(playtest=playtest)
        seat.number = number
        if player.name != (seat.tester.name if seat.tester else ""):
            seat.tester = tester_named(playtest.game, player.name, group_key)
        seat.save()
    now = dict(stored.values_list("pk", "tester"))
    for response in responses:
        _keep_with_its_author(response, was, now)
    forget_unused(was.values())


def _keep_with_its_author(
    response: Response, was: Mapping[int, int | None], now: Mapping[int, int | None]
) -> None:
    """`was` and `now` are testers by seat. Only a mended name is passed on to a response."""
    seat, author = response.seat_id or 0, response.tester_id
    before, after = was.get(seat), now.get(seat)
    if seat in now and before == after:
        return
    own_seat = next((pk for pk, tester in now.items() if author and tester == author), None)
    if own_seat or seat not in now or (after and after in was.values()):
        response.seat_id = seat if author and after == author else own_seat
    elif author == before and not response.gave_name:
        response.tester_id = after
    response.save(update_fields=["seat", "tester"])
