"""Leading phones and the shared screen on to the next table, when the host plays again."""

from django.http import HttpRequest

from designlab.playtests.models import Playtest
from designlab.tables import next_table
from designlab.tables.models import SeatLink, Table
from designlab.web import access
from designlab.web.tables.device import MASTER, Device


def follow(request: HttpRequest, table: Table, link: SeatLink | None = None) -> list[SeatLink]:
    """Gives this device its seats at the next table, that of `link` first."""
    following = next_table.next_table(table)
    if not following:
        return []
    device, next_device = Device(request, table), Device(request, following)
    held = device.links()
    if link:
        held = sorted(held, key=lambda each: each != link) if link in held else [link]
    links = [new for old in held if (new := next_table.link_at(following, old))]
    known = next_device.links()
    for new in links:
        if new not in known:
            access.remember_seat(request, new)
    if device.get(MASTER):
        next_device.set(MASTER, True)
    return links


def seat_held(request: HttpRequest, table: Table) -> SeatLink | None:
    """This device's seat, even if it was on another page each time that the host played again."""
    earlier: list[Table] = []
    last: Table | None = table
    while last and not access.remembered_seat(request, last):
        if last := Table.objects.filter(playtest=last.playtest.follows_id).first():
            earlier.append(last)
    for each in reversed(earlier) if last else ():
        follow(request, each)
    return access.remembered_seat(request, table)


def way_back(request: HttpRequest, playtest: Playtest | None) -> str:
    """The address of the playtest's table for this device, or "" if it had no part in it."""
    table: Table | None = getattr(playtest, "table", None)
    if not table:
        return ""
    if access.is_host(request, table):
        return table.get_absolute_url()
    link = access.remembered_seat(request, table)
    return link.get_absolute_url() if link else ""
