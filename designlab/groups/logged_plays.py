"""Plays that members log from a shelf, and what of them they are shown afterwards.

The team may go on to add its own notes, or to rename a tester. Those stay private, so a member is
shown what they typed, and a correction changes only what they change.
"""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from designlab.designs.binning import outside_bin
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.groups.models import GroupMember, ShelfEntry, ShelfPlay
from designlab.groups.plays import check_playable, sign_play
from designlab.playtests.log import by_hand
from designlab.playtests.log.by_hand import Sitter, TypedPlay
from designlab.playtests.log.results import Result
from designlab.playtests.models import Playtest, Seat
from designlab.playtests.testers.erased_names import ERASED

# A key of `ShelfPlay.typed`: it was the member who binned the play, and not the team.
TAKEN_BACK = "taken_back"


def plays_by(member: GroupMember, entry: ShelfEntry) -> QuerySet[ShelfPlay]:
    plays = member.plays.filter(outside_bin(ShelfPlay), playtest__game=entry.game_id)
    return plays.select_related("playtest__version").order_by("-pk")


def notes_shown(play: ShelfPlay) -> str:
    return str(play.typed.get("notes", ""))


def name_shown(play: ShelfPlay, seat: Seat) -> str:
    """A table has shown its seats' names to its host already."""
    at_table = _name_of(seat) if play.playtest.source == Playtest.Source.TABLE else ""
    return str(play.typed.get("names", {}).get(str(seat.pk), at_table))


def has_fixed_seats(playtest: Playtest) -> bool:
    """Numbers by seat are not on a member's form, so they could not move with their seats."""
    has_numbers = any(isinstance(count, list) for count in playtest.measures.values())
    return has_numbers or by_hand.has_fixed_seats(playtest)


@transaction.atomic
def log_shelf_play(
    entry: ShelfEntry, member: GroupMember, typed: TypedPlay, sending: UUID
) -> ShelfPlay:
    check_playable(entry, member, typed.version)
    play = sign_play(by_hand.log_playtest(entry.game, typed, sending, member.group.uuid), member)
    if not play.typed:
        _remember(play, typed)
    return play


@transaction.atomic
def correct_shelf_play(play: ShelfPlay, typed: TypedPlay, seen: Result | None = None) -> None:
    playtest = play.playtest
    lock_history(playtest.game)
    playtest.refresh_from_db(fields=["notes", "measures"])
    seats = {seat.pk: seat for seat in playtest.seats.select_related("tester")}
    if has_fixed_seats(playtest) and [each.seat_id for each in typed.players] != list(seats):
        raise Refusal("Numbers were recorded for this play's seats, so their order stays as it is.")
    players = _unless_left_alone(play, typed.players, seats)
    notes = _with_correction(playtest.notes, notes_shown(play), typed.notes)
    corrected = typed._replace(players=players, notes=notes)
    by_hand.correct_playtest(playtest, corrected, seen, playtest.group_key)
    _remember(play, typed)


def may_take_back(playtest: Playtest) -> bool:
    return playtest.source == Playtest.Source.TYPED and not playtest.responses.exists()


@transaction.atomic
def take_back_play(play: ShelfPlay) -> None:
    """Into the team's bin, in case they have added to it."""
    if not may_take_back(play.playtest):
        raise Refusal("Other people have a part in this play, so only its designer can delete it.")
    play.playtest.move_to_bin()
    play.typed[TAKEN_BACK] = True
    play.save(update_fields=["typed"])


def erase_notes_of(play: ShelfPlay) -> None:
    """The member's own words, wherever the team has left them as they were."""
    play.refresh_from_db(fields=["typed"])
    playtest = Playtest.with_binned.get(pk=play.playtest_id)
    playtest.notes = playtest.notes.replace(notes_shown(play), ERASED)
    playtest.save(update_fields=["notes"])
    play.typed["notes"] = ERASED
    play.save(update_fields=["typed"])


def _unless_left_alone(
    play: ShelfPlay, players: Sequence[Sitter], seats: dict[int, Seat]
) -> list[Sitter]:
    def as_stored(player: Sitter) -> Sitter:
        seat = seats.get(player.seat_id or 0)
        is_same = seat and player.name == name_shown(play, seat)
        return player._replace(name=_name_of(seat)) if seat and is_same else player

    return list(map(as_stored, players))


def _with_correction(stored: str, was: str, now: str) -> str:
    """If the team has reworded the member's notes, the new ones go after them."""
    if now == was:
        return stored
    if was and stored.count(was) == 1:
        return stored.replace(was, now).strip()
    return f"{stored}\n\n{now}".strip()


def _remember(play: ShelfPlay, typed: TypedPlay) -> None:
    seats = Seat.objects.filter(playtest=play.playtest)
    names = {str(seat.pk): each.name for seat, each in zip(seats, typed.players, strict=False)}
    play.typed = {"notes": typed.notes, "names": names}
    play.save(update_fields=["typed"])


def _name_of(seat: Seat) -> str:
    return seat.tester.name if seat.tester else ""
