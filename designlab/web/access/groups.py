"""Groups and their shelves."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from designlab.designs.binning import outside_bin
from designlab.errors import Refusal
from designlab.groups.models import Group, GroupMember, ShelfEntry, ShelfPlay
from designlab.groups.plays import shelf_play_of
from designlab.groups.shelf import shelf_of
from designlab.playtests.models import Playtest
from designlab.web.access.accounts import may_sign_up_uninvited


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
    if group.archived_at:
        raise PermissionDenied(f"{group} is archived, so its shelf is closed.")
    entry = get_object_or_404(shelf_of(group), pk=entry_id)
    entry.group = group
    return entry


def own_play_for(me: GroupMember, entry: ShelfEntry, playtest_id: int) -> ShelfPlay:
    """Only one that they logged, or whose table they started."""
    plays = me.plays.filter(outside_bin(ShelfPlay), playtest__game=entry.game)
    return get_object_or_404(plays.select_related("playtest__version"), playtest=playtest_id)


def own_play_address(request: HttpRequest, playtest: Playtest) -> str:
    """Empty unless this visitor started it from a shelf."""
    play = shelf_play_of(playtest)
    if not (play and play.member and play.member.user_id == request.user.pk):
        return ""
    entry = play.member.group.entries.get(game=playtest.game_id)
    return reverse("shelf_play", args=[entry.group_id, entry.pk, playtest.pk])


def link_makes_accounts(group: Group) -> bool:
    """Asked again at each use, since the site's setting may have changed."""
    return may_sign_up_uninvited() or bool(group.link_sponsor and group.link_sponsor.is_staff)


def group_to_join(token: str) -> Group:
    """A closed link still finds it, so that its page can say so."""
    return get_object_or_404(Group.objects.select_related("link_sponsor"), join_token=token)
