"""Promoting, demoting, leaving and removal. A group always keeps an organiser."""

from django.db import transaction
from django.utils import timezone

from designlab.errors import Refusal
from designlab.groups.members import lock_group, lock_open_group, members_of
from designlab.groups.models import GroupMember
from designlab.groups.plays import free_seats_of
from designlab.groups.reference_games import hand_to_organisers
from designlab.groups.shelf import take_off_ownerless


@transaction.atomic
def set_organiser(member: GroupMember, is_organiser: bool) -> None:
    lock_open_group(member.group)
    _read_again(member)
    if member.left_at:
        raise Refusal(f"{member} is no longer in this group.")
    if not is_organiser:
        _keep_an_organiser(member)
    member.is_organiser = is_organiser
    member.save(update_fields=["is_organiser"])
    hand_to_organisers(member.group, besides=None if is_organiser else member)


@transaction.atomic
def leave_group(member: GroupMember, *, is_removed: bool = False) -> None:
    """Their games go with them. Their reviews and plays stay with those games' designers."""
    lock_group(member.group)
    _read_again(member)
    _keep_an_organiser(member)
    was_organiser = member.is_organiser
    member.left_at, member.is_organiser = member.left_at or timezone.now(), False
    member.was_removed |= is_removed
    member.save(update_fields=["left_at", "is_organiser", "was_removed"])
    if was_organiser:
        hand_to_organisers(member.group, besides=member)
    take_off_ownerless(member.group.entries.all())
    free_seats_of(member)


def let_back_in(member: GroupMember) -> None:
    """They come back through the link, if they wish to."""
    GroupMember.objects.filter(pk=member.pk).update(was_removed=False)


def _read_again(member: GroupMember) -> None:
    member.refresh_from_db(fields=["is_organiser", "left_at", "was_removed"])


def _keep_an_organiser(going: GroupMember) -> None:
    if not members_of(going.group).filter(is_organiser=True).exclude(pk=going.pk).exists():
        raise Refusal("A group needs an organiser. Make someone else an organiser first.")
