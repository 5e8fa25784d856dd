"""Leading phones and the shared screen on to the next table, when the host plays again."""

from django.http import HttpRequest

from designlab.tables import again
from designlab.tables.models import SeatLink, Table
from designlab.web import access
from designlab.web.tables.device import MASTER, Device


def follow(request: HttpRequest, table: Table, link: SeatLink | None = None) -> list[SeatLink]:
    """Gives this device its seats at the next table, that of `link` first."""
    following = again.next_table(table)
    if not following:
        return []
    device, next_device = Device(request, table), Device(request, following)
    held = device.links()
    if link:
        held = sorted(held, key=lambda each: each != link) if link in held else [link]
    links = [new for old in held if (new := again.link_at(following, old))]
    known = next_device.links()
    for new in links:
        if new not in known:
            access.remember_seat(request, new)
    if device.get(MASTER):
        next_device.set(MASTER, True)
    return links
