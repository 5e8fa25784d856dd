"""Laying a round's tables, rearranging them, and opening one."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from django.db import transaction

from designlab import limits
from designlab.errors import Refusal
from designlab.groups.models import Chair, GroupMember, Night, NightTable, ShelfEntry
from designlab.groups.nights.attending import lock_night
from designlab.groups.nights.proposing import Wish, propose
from designlab.groups.nights.standing import NightStanding
from designlab.groups.plays import has_ended, open_shelf_table
from designlab.tables.models import Table


def _lock_round(night: Night, seen: int) -> None:
    lock_night(night)
    if night.round != seen:
        raise Refusal(f"Round {night.round} has begun since this page was opened. Look again.")


@transaction.atomic
def propose_tables(night: Night, seen: int) -> None:
    """For round `seen`. Tables that have been opened stay as they are, with their people."""
    _lock_round(night, seen)
    night.tables.filter(round=night.round, live=None).delete()
    standing = NightStanding(night)
    opened = {laid.table.entry_id for laid in standing.tables}
    rounds_played = Counter(Chair.objects.filter(table__night=night).values_list("attendee"))
    free = sorted(standing.waiting, key=lambda one: (rounds_played[one.pk,], one.pk))
    wishes = [
        Wish(
            queued.wanted.entry_id,
            queued.wanted.fewest,
            queued.wanted.most,
            tuple(one.pk for one in queued.designers),
            queued.wanted.designer_watches,
        )
        for queued in standing.queue
        if queued.wanted.entry_id not in opened
    ]
    played = Counter(
        {
            (one.pk, wanted.entry_id): standing.plays[one.member_id or 0, wanted.entry.game_id]
            for one in free
            for wanted, *_ in standing.queue
        }
    )
    proposals = propose([one.pk for one in free], wishes, played)
    if not (proposals or opened):
        raise Refusal(
            "No game on the list has enough people here yet."
            if wishes
            else "No game wants testing yet. Add one to the list first."
        )
    for proposal in proposals:
        table = _new_table(night, proposal.wish.game)
        Chair.objects.bulk_create(
            Chair(table=table, attendee_id=one, is_watching=one in proposal.watchers)
            for one in (*proposal.watchers, *proposal.players)
        )


@transaction.atomic
def next_round(night: Night, seen: int) -> None:
    _lock_round(night, seen)
    if not night.tables.filter(round=seen).exists():
        raise Refusal(f"Round {seen} has no tables yet.")
    night.round += 1
    night.save(update_fields=["round"])
    propose_tables(night, night.round)


@transaction.atomic
def add_table(night: Night, seen: int, entry: ShelfEntry, attendee_ids: Iterable[int]) -> None:
    _lock_round(night, seen)
    if night.tables.filter(round=seen).count() >= limits.NIGHT_TABLES:
        raise Refusal(f"A round has at most {limits.NIGHT_TABLES} tables.")
    move_people(night, seen, attendee_ids, _new_table(night, entry.pk).pk)


@transaction.atomic
def move_people(night: Night, seen: int, attendee_ids: Iterable[int], table_id: int | None) -> None:
    """To a table, as players, or with None to wait."""
    _lock_round(night, seen)
    table = night.tables.filter(round=seen, pk=table_id or 0).first()
    if table_id and not table:
        raise Refusal("The tables have changed since this page was opened. Look again.")
    moving = night.attendees.filter(pk__in=list(attendee_ids), has_gone=False).order_by("pk")
    Chair.objects.filter(table__round=seen, attendee__in=moving).delete()
    if table:
        Chair.objects.bulk_create(Chair(table=table, attendee=one) for one in moving)


@transaction.atomic
def let_watch(night: Night, seen: int, attendee_ids: Iterable[int]) -> None:
    _lock_round(night, seen)
    chairs = Chair.objects.filter(table__night=night, table__round=seen)
    chairs.filter(attendee__in=list(attendee_ids)).update(is_watching=True)


@transaction.atomic
def remove_table(night: Night, seen: int, table_id: int) -> None:
    """Its people wait again. A live table that it opened carries on."""
    _lock_round(night, seen)
    night.tables.filter(round=seen, pk=table_id).delete()


def live_table_of(table: NightTable, opener: GroupMember | None) -> Table:
    """Opened by whoever comes first, so that rearranging leaves no empty lobbies in a notebook."""
    if table.live and not (table.live.playtest.binned_at or has_ended(table.live.playtest)):
        return table.live
    laid = next((one for one in NightStanding(table.night).tables if one.table == table), None)
    members = [one.attendee.member for one in laid.chairs if one.attendee.member] if laid else []
    # Someone who scans the wrong code walks off, and would leave nobody here to start the game.
    host = opener if opener in members else next(iter(members), opener)
    if not (laid and laid.players and host):
        raise Refusal(f"{table} needs players, and a member to host it. Ask an organiser.")
    opened = open_shelf_table(table.entry, host, seats=laid.players)
    if not NightTable.objects.filter(pk=table.pk, live=table.live).update(live=opened):
        # Another phone was quicker, or the table has been taken away.
        opened.playtest.delete()
        if not (again := NightTable.objects.filter(pk=table.pk).first()):
            raise Refusal("The tables have been rearranged. Scan your new table’s code.")
        return live_table_of(again, opener)
    return opened


def _new_table(night: Night, entry_id: int) -> NightTable:
    taken = set(night.tables.filter(round=night.round).values_list("number", flat=True))
    number = next(number for number in count(1) if number not in taken)
    return night.tables.create(round=night.round, number=number, entry_id=entry_id)
