"""Groups and their shelves."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from designlab.errors import Refusal
from designlab.groups.logged_plays import plays_by
from designlab.groups.models import Group, GroupMember, ShelfEntry, ShelfPlay
from designlab.groups.plays import shelf_play_of
from designlab.groups.shelf import shelf_of
from designlab.playtests.models import Playtest
from designlab.web.access.accounts import is_site_host, may_sign_up_uninvited
from designlab.web.access.levels import Level, can, require


def member_for(
    request: HttpRequest, group_id: int, *, organiser: bool = False, or_archived: bool = False
) -> GroupMember:
    """The visitor's own place in a group, which templates then have as `me`.

    An archived group can be read by its organisers, and changed by nobody.
    """
    places = GroupMember.objects.filter(user=request.user.pk or 0, left_at=None)
    me = get_object_or_404(places.select_related("group"), group=group_id)
    if me.group.archived_at and not or_archived:
        if not me.is_organiser:
            raise PermissionDenied(f"{me.group} is archived. Your games and reviews are kept.")
        if request.method == "POST":
            raise Refusal(f"{me.group} is archived. Reopen it to change anything.")
    if organiser and not me.is_organiser:
        raise PermissionDenied("Only organisers of this group can do that.")
    vars(request)["_page_member"] = me
    return me


def group_for(request: HttpRequest, group_id: int, *, organiser: bool = False) -> Group:
    return member_for(request, group_id, organiser=organiser).group


def entry_for(group: Group, entry_id: int) -> ShelfEntry:
    """Only one that is on the shelf now, in a group that is not archived."""
    _require_open(group)
    entry = get_object_or_404(shelf_of(group), pk=entry_id)
    entry.group = group
    return entry


def group_with_shelf_for(request: HttpRequest, group_id: int, *, organiser: bool = False) -> Group:
    """Its games go on changing after it is archived, and that is no longer the group's affair."""
    group = group_for(request, group_id, organiser=organiser)
    _require_open(group)
    return group


def shelved_game_for(
    request: HttpRequest, group_id: int, entry_id: int
) -> tuple[GroupMember, ShelfEntry]:
    """Templates then have `can` for its game, as well as `me`."""
    me = member_for(request, group_id)
    entry = entry_for(me.group, entry_id)
    require(request, entry.game, Level.READER)
    return me, entry


def may_take_off(request: HttpRequest, me: GroupMember, entry: ShelfEntry) -> bool:
    return me.is_organiser or can(request, entry.game).manage


def entry_to_take_off(request: HttpRequest, group_id: int, entry_id: int) -> ShelfEntry:
    """Someone else may have just taken it off."""
    me = member_for(request, group_id)
    entry = get_object_or_404(me.group.entries, pk=entry_id)
    if not may_take_off(request, me, entry):
        raise PermissionDenied("Only its owners and the organisers can take a game off the shelf.")
    return entry


def member_to_change(
    request: HttpRequest, group_id: int, member_id: int, *, organiser: bool = False
) -> GroupMember:
    """Oneself or, for an organiser, anyone who is or was in the group."""
    me = member_for(request, group_id, organiser=organiser)
    if member_id != me.pk and not me.is_organiser:
        raise PermissionDenied("Only organisers of this group can do that.")
    return get_object_or_404(me.group.everyone, pk=member_id)


def own_play_for(me: GroupMember, entry: ShelfEntry, playtest_id: int) -> ShelfPlay:
    """Only one that they logged, or whose table they started."""
    return get_object_or_404(plays_by(me, entry), playtest=playtest_id)


def own_play_address(request: HttpRequest, playtest: Playtest) -> str:
    """Empty unless this visitor started it from a shelf."""
    play = shelf_play_of(playtest)
    if not (play and play.member and play.member.user_id == request.user.pk):
        return ""
    entry = play.member.group.entries.get(game=playtest.game_id)
    return reverse("shelf_play", args=[entry.group_id, entry.pk, playtest.pk])


def may_make_accounts(request: HttpRequest) -> bool:
    """Whether a link that this visitor made now would create accounts."""
    return is_site_host(request) or may_sign_up_uninvited()


def link_makes_accounts(group: Group) -> bool:
    """Asked again at each use, since the site's setting may have changed."""
    return may_sign_up_uninvited() or bool(group.link_sponsor and group.link_sponsor.is_staff)


def group_to_join(token: str) -> Group | None:
    """A closed link still finds it, so that its page can say so."""
    return Group.objects.select_related("link_sponsor").filter(join_token=token).first()


def _require_open(group: Group) -> None:
    if group.archived_at:
        raise PermissionDenied(f"{group} is archived, so its shelf is closed.")
