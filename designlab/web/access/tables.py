"""Live tables, and the seats that a device holds. `web/tables/grounds.py` follows these rules."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.binning import outside_bin
from designlab.groups.plays import has_ended, hosts_from_shelf, note_seat
from designlab.playtests.models import Seat
from designlab.tables.models import SeatLink, Table
from designlab.tables.seating import link_of, seats_at
from designlab.web.access.blind_tables import has_ended_with_its_link, hosted_blind_test
from designlab.web.access.levels import Level, level_of
from designlab.web.access.notebook import playtest_for

SEAT_TOKENS = "seat_tokens"
SEATS_REMEMBERED = 60
_READ_WITH_A_TABLE = ("playtest__game", "playtest__version", "playtest__from_shelf")


def table_for(
    request: HttpRequest, slug: str, playtest_id: int, need: Level, *, or_host: bool = False
) -> Table:
    """`or_host` also admits one who hosts it from outside the team."""
    try:
        playtest = playtest_for(request, slug, playtest_id, need)
    except (Http404, PermissionDenied):
        tables = _tables().filter(playtest=playtest_id, playtest__game__slug=slug)
        if or_host and (hosted := tables.first()) and hosts_as_guest(request, hosted):
            return hosted
        raise
    table = get_object_or_404(Table, playtest=playtest)
    table.playtest = playtest
    return table


def is_host(request: HttpRequest, table: Table) -> bool:
    return level_of(request, table.playtest.game) >= Level.EDITOR or hosts_as_guest(request, table)


def hosts_as_guest(request: HttpRequest, table: Table) -> bool:
    """It opens the table's own pages to them, and nothing else of the notebook."""
    if hosted_blind_test(request, table):
        return True
    return request.user.is_authenticated and hosts_from_shelf(table.playtest, request.user.pk)


def table_with_code(code: str) -> Table | None:
    table = _tables().filter(code=code).first()
    return table if table and _is_open(table) else None


def table_to_show(token: str) -> Table:
    """For the shared screen, which shows only what is public."""
    table = get_object_or_404(_tables(), stream_token=token)
    if not _is_open(table):
        raise Http404
    return table


def seat_link_for(token: str, *, or_unclaimed: bool = False) -> SeatLink:
    links = SeatLink.objects.select_related(
        "seat", *(f"table__{path}" for path in _READ_WITH_A_TABLE)
    ).filter(outside_bin(SeatLink, across_games=True))
    link = get_object_or_404(links if or_unclaimed else links.filter(is_claimed=True), token=token)
    if not _is_open(link.table):
        raise Http404
    return link


def remember_seat(request: HttpRequest, link: SeatLink) -> None:
    tokens = [*request.session.get(SEAT_TOKENS, ()), link.token]
    request.session[SEAT_TOKENS] = tokens[-SEATS_REMEMBERED:]
    if request.user.is_authenticated:
        note_seat(link, request.user.pk)


def remembered_seats(request: HttpRequest, table: Table) -> list[SeatLink]:
    """A device that is passed round has several."""
    return remembered_among(request, seats_at(table))


def remembered_among(request: HttpRequest, seats: list[Seat]) -> list[SeatLink]:
    tokens = request.session.get(SEAT_TOKENS, ())
    links = (link for link in map(link_of, seats) if link and link.token in tokens)
    return sorted(links, key=lambda link: link.pk)


def remembered_seat(request: HttpRequest, table: Table) -> SeatLink | None:
    return next(iter(remembered_seats(request, table)), None)


def _tables() -> QuerySet[Table]:
    tables = Table.objects.filter(outside_bin(Table, across_games=True))
    return tables.select_related(*_READ_WITH_A_TABLE)


def _is_open(table: Table) -> bool:
    """To its seats, its code and its screen. The team's own page stays open."""
    return not (has_ended(table.playtest) or has_ended_with_its_link(table))
