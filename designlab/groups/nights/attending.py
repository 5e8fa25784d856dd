"""Starting and ending a night, who comes to it, and which games they bring."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from designlab import limits
from designlab.designs.versions.history import latest_version
from designlab.errors import Refusal
from designlab.groups.members import lock_open_group, members_of
from designlab.groups.models import Attendee, Chair, Group, Night, ShelfEntry
from designlab.groups.nights.standing import NightStanding, night_of
from designlab.groups.plays import plugin_for
from designlab.groups.shelf import shelf_of


@transaction.atomic
def start_night(group: Group) -> Night:
    """Or the one that is going on."""
    lock_open_group(group)
    if night := night_of(group):
        return night
    group.nights.update(is_over=True)
    return group.nights.create(date=timezone.localdate())


def lock_night(night: Night) -> None:
    """Until the commit, nobody else changes it. It is read again, as it is now."""
    lock_open_group(night.group)
    night.refresh_from_db(fields=["round"])
    if night != night_of(night.group):
        raise Refusal("This playtest night has ended.")


@transaction.atomic
def end_night(night: Night) -> None:
    """Tables that are in play carry on. Only the codes on the screen stop working."""
    lock_open_group(night.group)
    Night.objects.filter(pk=night.pk).update(is_over=True)


@transaction.atomic
def arrive(night: Night, member_ids: Iterable[int]) -> None:
    lock_night(night)
    members = members_of(night.group).filter(pk__in=list(member_ids))
    night.attendees.filter(member__in=members).update(has_gone=False)
    new = members.exclude(nights__night=night)
    Attendee.objects.bulk_create(Attendee(night=night, member=member) for member in new)


@transaction.atomic
def add_guest(night: Night) -> None:
    lock_night(night)
    last = night.attendees.aggregate(last=Max("guest_number"))["last"] or 0
    if last >= limits.NIGHT_GUESTS:
        raise Refusal(f"A playtest night has at most {limits.NIGHT_GUESTS} guests.")
    night.attendees.create(guest_number=last + 1)


@transaction.atomic
def go_home(night: Night, attendee_ids: Iterable[int]) -> None:
    """Someone who leaves a table that has been opened has still tested its game."""
    lock_night(night)
    leaving = night.attendees.filter(pk__in=list(attendee_ids))
    Chair.objects.filter(attendee__in=leaving, table__round=night.round, table__live=None).delete()
    leaving.update(has_gone=True)


def usual_counts(entry: ShelfEntry) -> tuple[int, int]:
    """The players that its box names, as far as its referee can seat them."""
    low, high = _seats_for(entry)
    fewest = min(max(entry.game.min_players or 2, low), high)
    most = entry.game.max_players or (high if high <= 6 else max(fewest, 4))
    return fewest, min(max(most, fewest), high)


@transaction.atomic
def want_test(
    night: Night, entry: ShelfEntry, fewest: int, most: int, *, designer_watches: bool = False
) -> None:
    lock_night(night)
    low, high = _seats_for(entry)
    if not low <= fewest <= most <= high:
        raise Refusal(
            f"{entry} seats {low} to {high}. Give two numbers in that range, the smaller first."
        )
    counts = {"fewest": fewest, "most": most, "designer_watches": designer_watches}
    night.wanted.update_or_create(entry=entry, defaults=counts)


@transaction.atomic
def want_designers_games(night: Night) -> None:
    """Every game of those who are here, for its usual players, unless it is listed already."""
    lock_night(night)
    standing = NightStanding(night)
    for entry in shelf_of(night.group).exclude(pk__in=night.wanted.values("entry")):
        if standing.designers_of(entry.game_id):
            fewest, most = usual_counts(entry)
            night.wanted.create(entry=entry, fewest=fewest, most=most)


@transaction.atomic
def withdraw(night: Night, entry: ShelfEntry) -> None:
    lock_night(night)
    night.wanted.filter(entry=entry).delete()


def _seats_for(entry: ShelfEntry) -> tuple[int, int]:
    players = plugin_for(latest_version(entry.game)).players
    return min(players), max(players)
