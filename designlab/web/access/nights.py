"""Playtest nights."""

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import HttpRequest

from designlab.groups.members import members_of
from designlab.groups.models import GroupMember, Night, NightTable, ShelfEntry
from designlab.groups.shelf import designers_in, on_shelves, shelf_of
from designlab.web.access.groups import entry_for


def entries_to_bring(me: GroupMember) -> list[ShelfEntry]:
    """An organiser can ask for any shelved game to be tested, and a member for their own."""
    teams = {} if me.is_organiser else designers_in(me.group)
    entries = shelf_of(me.group)
    return [one for one in entries if me.is_organiser or me in teams.get(one.game_id, ())]


def entry_to_bring(me: GroupMember, entry_id: int) -> ShelfEntry:
    if (entry := entry_for(me.group, entry_id)) not in entries_to_bring(me):
        raise PermissionDenied("Only its designers and the organisers can do that.")
    return entry


def night_table_for(token: str) -> NightTable | None:
    """None once its round is over, or its game or group is out of reach. Guests need no account."""
    tables = NightTable.objects.filter(
        round=F("night__round"),
        night__in=Night.going_on(),
        night__group__archived_at=None,
        entry__in=on_shelves(),
    )
    return tables.select_related("night__group", "entry__game", "live").filter(token=token).first()


def place_at_night(request: HttpRequest, table: NightTable) -> GroupMember | None:
    return members_of(table.night.group).filter(user=request.user.pk or 0).first()
