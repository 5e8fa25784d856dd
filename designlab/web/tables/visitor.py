from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse

from designlab.playtests.models import Seat
from designlab.tables.log import reading
from designlab.tables.models import SeatLink, Table
from designlab.tables.room import room_of
from designlab.tables.seating import link_of, names_of, seats_at
from designlab.web import access
from designlab.web.tables.device import HOLDER, MASTER, WATCHING, Device
from games.engine import TABLE, WATCHER


@dataclass
class Visitor:
    """Someone at a table: a seat's player, its host, both, or a team member who looks on."""

    table: Table
    link: SeatLink | None
    is_host: bool
    # None for the shared screen, which is nobody's whoever has opened it.
    device: Device | None = None
    # Every seat that this device plays.
    links: Sequence[SeatLink] = ()
    # On a device that is passed round: its seats, and which of them holds it now.
    sharers: Sequence[int] = ()
    holder: int | None = None
    has_secrets: bool = False
    # A host may be a guest, to whom the rest of the notebook is closed.
    reads_notebook: bool = False
    may_patch: bool = False
    # The address of the blind test through which they started it.
    blind_test: str = ""
    # The page on which a group's member sees the play that they started.
    own_play: str = ""

    @property
    def seat(self) -> int:
        """For whom they act. A host without a seat is the game master, if there is one."""
        if self.sharers:
            return TABLE if self.holder is None else self.holder
        if self.link:
            return self.link.seat.in_engine
        return len(self.seats) if self.is_host and self.table.has_master else TABLE

    @property
    def eyes(self) -> int:
        return WATCHER if self.is_watching else self.seat

    @property
    def own_seat(self) -> Seat | None:
        return self.seats[self.seat] if 0 <= self.seat < len(self.seats) else None

    @property
    def is_changing_hands(self) -> bool:
        return bool(self.sharers) and self.holder is None

    @property
    def may_watch(self) -> bool:
        return self.is_host and not self.link

    @property
    def is_watching(self) -> bool:
        chose = self.device and self.device.get(WATCHING)
        return bool(chose and self.may_watch and self.table.is_watched)

    @property
    def may_act(self) -> bool:
        return bool(self.link or self.is_host)

    @property
    def has_stand_in(self) -> bool:
        return bool(self.own_seat and self.own_seat.is_bot)

    def may_name(self, seat: Seat) -> bool:
        """The host types their own name, and those of people who share their device."""
        return self.is_host and not seat.is_bot and link_of(seat) in (None, self.link)

    @cached_property
    def seats(self) -> list[Seat]:
        return seats_at(self.table)

    @property
    def seats_elsewhere(self) -> list[int]:
        """Those that another device plays. The host's plays the ones that nobody has joined."""
        own = [*self.links, *([None] if self.is_host else [])]
        return [seat.in_engine for seat in self.seats if link_of(seat) not in own]

    @property
    def bots(self) -> list[int]:
        return [seat.in_engine for seat in self.seats if seat.is_bot]

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.table, self.seats)

    @property
    def address(self) -> str:
        return (self.link or self.table).get_absolute_url()

    @property
    def log_address(self) -> str:
        return self._address_of("log")

    @property
    def rules_address(self) -> str:
        return self._address_of("rules")

    def find_holder(self, acting: str | None = None) -> None:
        """With nothing to hide, a device that is passed round simply follows the turn."""
        if not (self.sharers and self.device):
            return
        with reading(self.table) as game:
            self.has_secrets = game.has_secrets
            due = [seat for seat in game.awaited if seat in self.sharers and seat not in self.bots]
        # A tap counts for the seat whose page it was made on.
        holders = [seat for seat in self.sharers if str(seat) == acting]
        is_put_down = self.table.finished_at or room_of(self.table).clock(self.table).is_paused
        if (last := self.device.get(HOLDER)) in self.sharers and not is_put_down:
            holders.append(last)
        if not (self.has_secrets or self.table.finished_at):
            holders += [*due, *self.sharers]
        self.holder = next(iter(holders), None)

    def _address_of(self, page: str) -> str:
        if self.link:
            return reverse(f"seat_{page}", args=[self.link.token])
        return reverse(
            f"table_{page}", args=[self.table.playtest.game.slug, self.table.playtest_id]
        )


def visitor_at(request: HttpRequest, table: Table, link: SeatLink | None = None) -> Visitor:
    """`link` is the one in the page's address, if it has one."""
    device, everyone = Device(request, table), seats_at(table)
    links = access.remembered_among(request, everyone)
    if link and link not in links:
        links = [link]
    is_host = access.is_host(request, table)
    visitor = Visitor(table, link or next(iter(links), None), is_host, device, links)
    visitor.seats = everyone
    can = access.can(request, table.playtest.game)
    visitor.reads_notebook, visitor.may_patch = can.view_notebook, can.edit
    if test := access.hosted_blind_test(request, table):
        visitor.blind_test = test.get_absolute_url()
    elif is_host and not can.view_notebook:
        visitor.own_play = access.own_play_address(request, table.playtest)
    seats = [each.seat.in_engine for each in links]
    if is_host and table.has_master and device.get(MASTER):
        seats.append(len(visitor.seats))
    if len(seats) > 1 and table.started_at and not table.is_shared:
        visitor.sharers = seats
        visitor.find_holder(request.POST.get("as"))
    return visitor
