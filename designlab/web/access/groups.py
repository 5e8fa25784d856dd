"""Groups and their shelves."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from designlab.errors import Refusal
from designlab.groups.models import Group, GroupMember, ShelfEntry
from designlab.groups.shelf import shelf_of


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
    """Only one that is on the shelf now."""
    entry = get_object_or_404(shelf_of(group), pk=entry_id)
    entry.group = group
    return entry
