"""Live tables, and the seats that a device holds. `web/tables/grounds.py` follows these rules."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.binning import outside_bin
from designlab.playtests.models import Seat
from designlab.tables.models import SeatLink, Table
from designlab.tables.seating import link_of, seats_at
from designlab.web.access.levels import Level, level_of
from designlab.web.access.notebook import playtest_for

SEAT_TOKENS = "seat_tokens"
SEATS_REMEMBERED = 60


def table_for(request: HttpRequest, slug: str, playtest_id: int, need: Level) -> Table:
    playtest = playtest_for(request, slug, playtest_id, need)
    table = get_object_or_404(Table, playtest=playtest)
    table.playtest = playtest
    return table


def is_host(request: HttpRequest, table: Table) -> bool:
    return level_of(request, table.playtest.game) >= Level.EDITOR


def table_with_code(code: str) -> Table | None:
    return _tables().select_related("playtest__game").filter(code=code).first()


def table_to_show(token: str) -> Table:
    """For the shared screen, which shows only what is public."""
    tables = _tables().select_related("playtest__game", "playtest__version")
    return get_object_or_404(tables, stream_token=token)


def seat_link_for(token: str, *, or_unclaimed: bool = False) -> SeatLink:
    links = SeatLink.objects.select_related(
        "seat", "table__playtest__game", "table__playtest__version"
    ).filter(outside_bin(SeatLink, across_games=True))
    return get_object_or_404(links if or_unclaimed else links.filter(is_claimed=True), token=token)


def remember_seat(request: HttpRequest, link: SeatLink) -> None:
    tokens = [*request.session.get(SEAT_TOKENS, ()), link.token]
    request.session[SEAT_TOKENS] = tokens[-SEATS_REMEMBERED:]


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
    return Table.objects.filter(outside_bin(Table, across_games=True))
