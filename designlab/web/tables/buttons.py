"""What each button of a table's page does. A form names one in `do`, as "name" or "name:seat"."""

from django.http import QueryDict

from designlab.errors import Refusal
from designlab.playtests.models import Seat
from designlab.tables import play, seating, starting
from designlab.web.tables import offers
from designlab.web.tables.visitor import Visitor

KEY_CHARACTERS = 40
ON_A_SEAT = {
    "up": seating.move_up,
    "bot": seating.seat_bot,
    "empty": seating.empty_seat,
    "remove": seating.remove_seat,
    "free": seating.free_seat,
}


def press(visitor: Visitor, form: QueryDict) -> str | None:
    """Gives the address to go on to, if this page may no longer be theirs."""
    button, table = form.get("do", ""), visitor.table
    if not visitor.may_act:
        raise Refusal("You can watch this table, but have no seat at it.")
    if button == "move":
        play.move(table, _tap(visitor, form), offers.action_in(form), offers.answers_in(form))
    elif button == "undo":
        play.undo(table, _tap(visitor, form), is_host=visitor.is_host)
    elif visitor.is_host:
        return _press_as_host(visitor, form)
    else:
        raise Refusal("Only the host can do that.")
    return None


def _press_as_host(visitor: Visitor, form: QueryDict) -> str | None:
    button, _, seat_id = form.get("do", "").partition(":")
    table = visitor.table
    if button == "cancel":
        starting.cancel(table)
        return table.playtest.game.get_absolute_url()
    if not table.started_at and (names := _typed_names(visitor, form)):
        seating.name_seats(table, names)
    if button == "begin":
        starting.begin(table, offers.answers_in(form))
    elif button == "add":
        seating.add_seat(table)
    elif button == "end":
        play.end_early(table, _tap(visitor, form), form.getlist("winner"))
    elif button in ON_A_SEAT:
        seat = _seat(visitor, seat_id)
        ON_A_SEAT[button](table, seat)
        if visitor.link and seat == visitor.link.seat:
            return table.get_absolute_url()
    return None


def _typed_names(visitor: Visitor, form: QueryDict) -> dict[int, str]:
    """Not over the name of someone who has joined since the host's page was drawn."""
    return {
        seat.pk: str(form[f"name-{seat.pk}"]).replace("\0", "")
        for seat in visitor.seats
        if f"name-{seat.pk}" in form and visitor.may_name(seat)
    }


def _seat(visitor: Visitor, seat_id: str) -> Seat:
    for seat in seating.seats_at(visitor.table):
        if str(seat.pk) == seat_id:
            return seat
    raise Refusal("That seat is no longer at the table.")


def _tap(visitor: Visitor, form: QueryDict) -> play.Tap:
    key, seen = form.get("key", "")[:KEY_CHARACTERS], form.get("seen", "")[:KEY_CHARACTERS]
    return play.Tap(visitor.seat, key, int(seen) if seen.isdecimal() else None)
