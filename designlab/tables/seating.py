"""Who sits where. Seats are the playtest's own; a seat link ties one to a phone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import F
from django.utils.crypto import salted_hmac

from designlab.accounts.tokens import new_token
from designlab.designs.referee.engine_input import plugin_of
from designlab.errors import Refusal
from designlab.playtests.models import Seat
from designlab.playtests.testers.register import Register
from designlab.tables.changes import changing
from designlab.tables.models import SeatLink, Table
from games.engine import Plugin

TOKEN_CHARACTERS = 32


def seats_at(table: Table) -> list[Seat]:
    rows = Seat.objects.filter(playtest=table.playtest_id)
    seats = list(rows.select_related("tester", "table_link"))
    for seat in seats:
        seat.playtest = table.playtest
        if link := link_of(seat):
            link.table = table
    return seats


def names_of(table: Table, seats: list[Seat]) -> list[str]:
    """By the engine's seat numbers, in which a game master comes after the players."""
    return [*map(str, seats), *["Game master"] * table.has_master]


def link_of(seat: Seat) -> SeatLink | None:
    return getattr(seat, "table_link", None)


def is_empty(seat: Seat) -> bool:
    return not (seat.is_bot or seat.tester_id or link_of(seat))


def plugin_at(table: Table) -> Plugin:
    if not table.plugin:
        raise Refusal("This table’s referee is no longer installed.")
    version = table.playtest.version
    # A sheet that is set up has player counts and modes of its own.
    return plugin_of(version.content) if table.plugin.tailor and version else table.plugin


@contextmanager
def arranging(table: Table) -> Iterator[list[Seat]]:
    with changing(table):
        yield _lobby_seats(table)


def _lobby_seats(table: Table) -> list[Seat]:
    if table.started_at:
        raise Refusal("The game has already started.")
    return seats_at(table)


def token_from(*secrets: object) -> str:
    """A link's token that only those who know all of these can be led to."""
    digest = salted_hmac("next seat", " ".join(map(str, secrets)), algorithm="sha256")
    return digest.hexdigest()[:TOKEN_CHARACTERS]


def join(table: Table, name: str, key: str = "") -> SeatLink:
    """Take the seat for which the host typed this name, or else the first empty one.

    `key` is the form's own secret. Sent twice, it gives the same seat.
    """
    token = token_from(table.uuid, "join", key, name) if key else new_token()
    if not name.strip():
        raise Refusal("Enter your name.", field="name")
    with changing(table):
        if link := table.links.filter(token=token).first():
            return link
        seats = _lobby_seats(table)
        kept = [
            seat
            for seat in seats
            if seat.tester and not link_of(seat) and seat.tester.answers_to(name)
        ]
        seat = next(iter(kept), None) or next(filter(is_empty, seats), None)
        if not seat:
            raise Refusal("Every seat is taken. Ask the host to add or free one.")
        name_seat(table, seat, name)
        refuse_namesakes(seats)
        return SeatLink.objects.create(table=table, seat=seat, token=token)


def name_seats(table: Table, names: Mapping[int, str]) -> None:
    """`names` are by the seats' ids."""
    with arranging(table) as seats:
        for seat in seats:
            if seat.pk in names and not seat.is_bot:
                name_seat(table, seat, names[seat.pk])
        refuse_namesakes(seats)


def add_seat(table: Table, seen: int | None = None) -> None:
    """`seen` is how many seats the page showed, so that two taps on it add one."""
    with arranging(table) as seats:
        if seen is not None and len(seats) > seen:
            return
        if len(seats) + 1 not in plugin_at(table).players:
            raise Refusal(f"This game has at most {len(seats)} seats.")
        table.playtest.seats.create(number=len(seats) + 1)


def remove_seat(table: Table, seat: Seat) -> None:
    with arranging(table) as seats:
        if seat not in seats:
            return
        if len(seats) - 1 not in plugin_at(table).players:
            raise Refusal(f"This game needs at least {len(seats)} seats.")
        name_seat(table, seat, "")
        _keep_in_order(table, [other for other in seats if other != seat])


def move_up(table: Table, seat: Seat, seen: int | None = None) -> None:
    """The first seat goes round to be the last. `seen` is the number that the page showed."""
    with arranging(table) as seats:
        if seat in seats and seen in (None, seats.index(seat) + 1):
            index = seats.index(seat)
            seats.remove(seat)
            seats.insert(index - 1 if index else len(seats), seat)
            _keep_in_order(table, seats)


def empty_seat(table: Table, seat: Seat) -> None:
    with arranging(table):
        SeatLink.objects.filter(seat=seat).delete()
        seat.is_bot = False
        name_seat(table, seat, "")


def takes_bots(table: Table) -> bool:
    if table.is_shared or not table.plugin:
        return False
    referee = plugin_at(table).modes.get(table.playtest.mode)
    return not (referee and referee.needs_people)


def refuse_bots(table: Table) -> None:
    if table.is_shared:
        raise Refusal("Bots play only when the app deals the cards.")
    if not takes_bots(table):
        raise Refusal("This game needs people: bots cannot play it.")


def seat_bot(table: Table, seat: Seat) -> None:
    with arranging(table) as seats:
        refuse_bots(table)
        if not any(each == seat and (each.is_bot or is_empty(each)) for each in seats):
            raise Refusal("That seat has just been taken.")
        table.playtest.seats.filter(pk=seat.pk).update(is_bot=True)


def seats_that_play(table: Table) -> list[Seat]:
    """Without bots the empty ones are left out, unless too few people are named."""
    seats = seats_at(table)
    taken = [seat for seat in seats if not is_empty(seat)]
    if takes_bots(table):
        return seats
    return taken if len(taken) > 1 and len(taken) in plugin_at(table).players else seats


def settle_empty_seats(table: Table) -> None:
    """Bots take them, if bots can play."""
    seats = seats_that_play(table)
    if not takes_bots(table):
        _keep_in_order(table, seats)
    else:
        empty = [seat.pk for seat in seats if is_empty(seat)]
        table.playtest.seats.filter(pk__in=empty).update(is_bot=True)


def name_seat(table: Table, seat: Seat, name: str) -> None:
    former, group_key = seat.tester, table.playtest.group_key
    # The table shows the tester's name, and a group must not learn the one behind an alias.
    seat.tester = Register(table.playtest.game, group_key, aliases=not group_key).named(name)
    seat.save(update_fields=["tester", "is_bot"])
    # A slip or a gatecrasher in the lobby should not stay among the designer's testers.
    is_new = former and former.created_at >= table.created_at
    if former and is_new and not (former.seats.exists() or former.responses.exists()):
        former.delete()


def refuse_namesakes(seats: list[Seat]) -> None:
    testers = [seat.tester for seat in seats if seat.tester]
    for tester in testers:
        if testers.count(tester) > 1:
            raise Refusal(f"{tester} is at this table already. Add an initial.", field="name")


def _keep_in_order(table: Table, seats: list[Seat]) -> None:
    rows = table.playtest.seats
    rows.exclude(pk__in=[seat.pk for seat in seats]).delete()
    # Numbers are unique at every step, so they are first moved out of the way.
    rows.update(number=F("number") + max(seat.number for seat in seats))
    for number, seat in enumerate(seats, start=1):
        rows.filter(pk=seat.pk).update(number=number)
