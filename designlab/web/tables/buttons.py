"""What each button of a table's page does. A form names one in `do`, as "name" or "name:seat"."""

from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from designlab.errors import Refusal
from designlab.playtests.models import Seat
from designlab.tables import clock, play, seating, starting, swapping
from designlab.web.tables import marking, offers
from designlab.web.tables.device import HOLDER, LAST_PRESS, WATCHING, Device
from designlab.web.tables.visitor import Visitor

KEY_CHARACTERS = 40
ON_A_SEAT = {
    "up": seating.move_up,
    "bot": seating.seat_bot,
    "empty": seating.empty_seat,
    "remove": seating.remove_seat,
    "free": swapping.free_seat,
}
STANDING_IN = {"stand_in": swapping.hand_to_bot, "take_back": swapping.take_back}


def press(visitor: Visitor, form: QueryDict, files: MultiValueDict[str, Any]) -> str | None:
    """Gives the address to go on to, if this page may no longer be theirs."""
    device = visitor.device
    if not (visitor.may_act and device):
        raise Refusal("You can watch this table, but have no seat at it.")
    # The page's script numbers the presses that the log does not, so that a retry counts once.
    number = form.get("press", "")[:KEY_CHARACTERS]
    if number and number == device.get(LAST_PRESS):
        return None
    was_over = visitor.table.finished_at
    elsewhere = _press(visitor, device, form, files)
    if visitor.sharers and _may_change_hands(visitor, form.get("do", ""), bool(was_over)):
        device.set(HOLDER, None)
    if number:
        device.set(LAST_PRESS, number)
    return elsewhere


def _may_change_hands(visitor: Visitor, button: str, was_over: bool) -> bool:
    """After a break, anyone may be holding a shared device. With no secrets it follows the turn."""
    if button == "move":
        return not visitor.has_secrets
    return was_over or (button.startswith("clock:") and visitor.is_changing_hands)


def _press(
    visitor: Visitor, device: Device, form: QueryDict, files: MultiValueDict[str, Any]
) -> str | None:
    button, _, about = form.get("do", "").partition(":")
    table, tap = visitor.table, _tap(visitor, form)
    if button == "move":
        if visitor.has_stand_in:
            raise Refusal("A bot is playing this seat. Take it back first.")
        play.move(table, tap, offers.action_in(form), offers.answers_in(form))
    elif button == "bot_move":
        play.move_for_bot(table, tap, offers.answers_in(form))
    elif button == "undo":
        play.undo(table, tap, is_host=visitor.is_host)
    elif button == "clock":
        clock.set_clock(table, about)
    elif button == "hold":
        device.set(HOLDER, next((seat for seat in visitor.sharers if str(seat) == about), None))
    elif button == "mark":
        marking.mark(visitor, tap, form.get("kind", ""))
    elif button == "describe":
        marking.describe(visitor, form, files)
    elif button == "unmark":
        marking.unmark(visitor, form)
    elif button in STANDING_IN and (visitor.is_host or _seat(visitor, about) == visitor.own_seat):
        STANDING_IN[button](table, _seat(visitor, about))
    elif visitor.is_host:
        return _press_as_host(visitor, device, form)
    else:
        raise Refusal("Only the host can do that.")
    return None


def _press_as_host(visitor: Visitor, device: Device, form: QueryDict) -> str | None:
    button, _, about = form.get("do", "").partition(":")
    table = visitor.table
    if button == "cancel":
        starting.cancel(table)
        return table.playtest.game.get_absolute_url()
    if not table.started_at and (names := _typed_names(visitor, form)):
        seating.name_seats(table, names)
    if button == "begin":
        starting.begin(table, offers.answers_in(form), teach=about == "teaching")
        for link in swapping.link_typed_names(table):
            device.take(link)
    elif button == "add":
        seating.add_seat(table)
    elif button == "end":
        reason = form.get("reason", "").replace("\0", "")
        play.end_early(table, _tap(visitor, form), form.getlist("winner"), reason)
    elif button == "watch":
        _watch(visitor, device, about == "all")
    elif button == "new_screen":
        swapping.replace_screen_link(table)
    elif button in ON_A_SEAT:
        seat = _seat(visitor, about)
        ON_A_SEAT[button](table, seat)
        if any(seat == link.seat for link in visitor.links):
            return table.get_absolute_url()
    return None


def _watch(visitor: Visitor, device: Device, everything: bool) -> None:
    if everything:
        if not visitor.may_watch:
            raise Refusal("You have a seat. Move it to another phone before you watch everything.")
        swapping.announce_watcher(visitor.table)
    device.set(WATCHING, everything)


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
    return play.Tap(visitor.seat, key.replace("\0", ""), int(seen) if seen.isdecimal() else None)
