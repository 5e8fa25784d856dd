"""Seats that change hands in the middle of a game."""

from designlab.accounts.tokens import new_token
from designlab.errors import Refusal
from designlab.playtests.models import Seat
from designlab.tables.bots import nudge
from designlab.tables.changes import changing
from designlab.tables.models import SeatLink, Table
from designlab.tables.seating import (
    link_of,
    name_seat,
    refuse_bots,
    refuse_namesakes,
    seats_at,
    token_from,
)


def link_typed_names(table: Table) -> list[SeatLink]:
    """Links for the people who have none, and so play on the host's device."""
    if table.is_shared:
        return []
    with changing(table):
        seats = [seat for seat in seats_at(table) if not (seat.is_bot or link_of(seat))]
        return [SeatLink.objects.create(table=table, seat=seat) for seat in seats]


def free_seat(table: Table, seat: Seat, seen: int | None = None) -> SeatLink:
    """Revoke the seat's link, and give one that a new phone can claim. A bot plays until then.

    `seen` is the id of the link that the page knew, or 0. One that has been made since stays.
    """
    with changing(table):
        link = SeatLink.objects.filter(seat=seat).first()
        if link and seen not in (None, link.pk):
            return link
        SeatLink.objects.filter(seat=seat).delete()
        return SeatLink.objects.create(table=table, seat=seat, is_claimed=False)


def claimed_with(old_token: str, key: str) -> SeatLink | None:
    """What a link became when the form with this secret `key` claimed it."""
    return SeatLink.objects.filter(token=token_from(old_token, "claim", key)).first()


def claim(link: SeatLink, name: str = "", key: str = "") -> None:
    """The link changes, so that those who saw it on the host's screen cannot follow it."""
    table, seat = link.table, link.seat
    token = token_from(link.token, "claim", key) if key else new_token()
    with changing(table):
        waiting = SeatLink.objects.filter(token=link.token, is_claimed=False)
        is_first = waiting.update(token=token, is_claimed=True)
        if not (is_first or claimed_with(link.token, key)):
            raise Refusal("Another phone has just taken this seat.")
        if is_first and not table.finished_at:
            seat.is_bot = False
            seat.save(update_fields=["is_bot"])
            if not seat.tester:
                name_seat(table, seat, name)
                refuse_namesakes(seats_at(table))
    link.token, link.is_claimed = token, True


def hand_to_bot(table: Table, seat: Seat) -> None:
    """The seat keeps its player and its link, so that they can take it back."""
    refuse_bots(table)
    _set_bot(table, seat, True)
    nudge(table)


def take_back(table: Table, seat: Seat) -> None:
    if not SeatLink.objects.filter(seat=seat, is_claimed=True).exists():
        raise Refusal("That seat is on no phone. Move it to one first.")
    _set_bot(table, seat, False)


def announce_watcher(table: Table) -> None:
    with changing(table):
        table.is_watched = True


def replace_screen_link(table: Table, seen: str = "") -> None:
    """`seen` is the token that the page showed. One that has been made since stays."""
    with changing(table):
        tables = Table.objects.filter(pk=table.pk, stream_token=seen or table.stream_token)
        tables.update(stream_token=new_token())
        table.refresh_from_db(fields=["stream_token"])


def _set_bot(table: Table, seat: Seat, is_bot: bool) -> None:
    with changing(table):
        if not table.started_at or table.finished_at:
            raise Refusal("A bot can stand in only during a game.")
        table.playtest.seats.filter(pk=seat.pk).update(is_bot=is_bot)
