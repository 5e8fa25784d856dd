from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from designlab.playtests.models import Seat
from designlab.tables.models import SeatLink, Table
from designlab.tables.seating import link_of, seats_at
from games.engine import TABLE


@dataclass
class Visitor:
    """Someone at a table: a seat's player, its host, both, or a team member who looks on."""

    table: Table
    link: SeatLink | None
    is_host: bool

    @property
    def seat(self) -> int:
        """Whose eyes they have. A host without a seat is the game master, if there is one."""
        if self.link:
            return self.link.seat.number - 1
        referee = self.table.referee
        return len(self.seats) if self.is_host and referee and referee.masters else TABLE

    @property
    def may_act(self) -> bool:
        return bool(self.link or self.is_host)

    def may_name(self, seat: Seat) -> bool:
        """The host types their own name, and those of people who share their device."""
        link = link_of(seat)
        return self.is_host and (link == self.link if link else self.table.is_shared)

    @cached_property
    def seats(self) -> list[Seat]:
        return seats_at(self.table)

    @cached_property
    def names(self) -> list[str]:
        return [str(seat) for seat in self.seats]

    @property
    def address(self) -> str:
        return (self.link or self.table).get_absolute_url()

    @property
    def log_address(self) -> str:
        if self.link:
            return reverse("seat_log", args=[self.link.token])
        return reverse("table_log", args=[self.table.playtest.game.slug, self.table.playtest_id])

    @property
    def stream_token(self) -> str:
        return self.link.token if self.link else self.table.stream_token
