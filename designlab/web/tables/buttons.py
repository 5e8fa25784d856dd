"""What each button of a table's page does. A form names one in `do`, as "name" or "name:seat".

Every press counts once. One that goes into the log has a key. Another either sets a state, or says
after a further colon what its page showed, and does nothing if that has changed.
"""

from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from designlab.errors import Refusal
from designlab.playtests.models import Seat
from designlab.tables import clock, play, seating, starting, swapping
from designlab.tables.models import Table
from designlab.web.tables import marking, offers
from designlab.web.tables.device import HOLDER, LAST_PRESS, WATCHING, Device
from designlab.web.tables.visitor import Visitor

KEY_CHARACTERS = 40
NO_SEAT = "You can watch this table, but have no seat at it."
ON_A_SEAT = {
    "bot": seating.seat_bot,
    "empty": seating.empty_seat,
    "remove": seating.remove_seat,
}
ON_A_SEAT_AS_SEEN = {"up": seating.move_up, "free": swapping.free_seat}
STANDING_IN = {"stand_in": swapping.hand_to_bot, "take_back": swapping.take_back}


def press(visitor: Visitor, form: QueryDict, files: MultiValueDict[str, Any]) -> str | None:
    """Gives the address to go on to, if this page may no longer be theirs."""
    device = visitor.device
    if not (visitor.may_act and device):
        raise Refusal(NO_SEAT)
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


def move(visitor: Visitor, form: QueryDict) -> None:
    if not visitor.may_act:
        raise Refusal(NO_SEAT)
    if visitor.has_stand_in:
        raise Refusal("A bot is playing this seat. Take it back first.")
    action, typed = offers.action_in(form), offers.typed_in(form)
    play.move(visitor.table, _tap(visitor, form), action, offers.answers_in(form), typed=typed)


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
        move(visitor, form)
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
        return visitor.blind_test or table.playtest.game.get_absolute_url()
    if not table.started_at and (names := _typed_names(visitor, form)):
        _name_seats(table, names, is_starting=button == "begin")
    if button == "begin":
        starting.begin(table, offers.answers_in(form), teach=about == "teaching")
        for link in swapping.link_typed_names(table):
            device.take(link)
    elif button == "add":
        seating.add_seat(table, _number(about))
    elif button == "end":
        reason = form.get("reason", "").replace("\0", "")
        tap, winners = _tap(visitor, form), form.getlist("winner")
        typed, answers = offers.typed_in(form), offers.answers_in(form)
        play.end_early(table, tap, winners, reason, typed=typed, answers=answers)
    elif button == "watch":
        _watch(visitor, device, about == "all")
    elif button == "new_screen":
        swapping.replace_screen_link(table, about.replace("\0", ""))
    elif button in ON_A_SEAT or button in ON_A_SEAT_AS_SEEN:
        return _press_on_a_seat(visitor, button, *about.partition(":")[::2])
    return None


def _press_on_a_seat(visitor: Visitor, button: str, seat_id: str, seen: str) -> str | None:
    table = visitor.table
    if button == "remove" and seat_id not in [str(seat.pk) for seat in visitor.seats]:
        return None
    seat = _seat(visitor, seat_id)
    if button in ON_A_SEAT:
        ON_A_SEAT[button](table, seat)
    else:
        ON_A_SEAT_AS_SEEN[button](table, seat, _number(seen))
    return table.get_absolute_url() if any(seat == link.seat for link in visitor.links) else None


def _name_seats(table: Table, names: dict[int, str], *, is_starting: bool) -> None:
    try:
        seating.name_seats(table, names)
    except Refusal:
        # Of two taps on Start that arrive together, the second finds the game begun.
        if not (is_starting and table.started_at):
            raise


def _watch(visitor: Visitor, device: Device, everything: bool) -> None:
    if everything:
        if not visitor.may_watch:
            raise Refusal("You have a seat. Move it to another phone before you watch everything.")
        swapping.announce_watcher(visitor.table)
    device.set(WATCHING, everything)


def _typed_names(visitor: Visitor, form: QueryDict) -> dict[int, str]:
    """Only boxes that were changed, and not over the name of someone who has joined since."""
    return {
        seat.pk: str(form[f"name-{seat.pk}"]).replace("\0", "")
        for seat in visitor.seats
        if f"name-{seat.pk}" in form
        and form[f"name-{seat.pk}"] != form.get(f"was-{seat.pk}")
        and visitor.may_name(seat)
    }


def _seat(visitor: Visitor, seat_id: str) -> Seat:
    for seat in seating.seats_at(visitor.table):
        if str(seat.pk) == seat_id:
            return seat
    raise Refusal("That seat is no longer at the table.")


def _tap(visitor: Visitor, form: QueryDict) -> play.Tap:
    key = form.get("key", "")[:KEY_CHARACTERS].replace("\0", "")
    return play.Tap(visitor.seat, key, _number(form.get("seen", "")))


def _number(text: str) -> int | None:
    return int(text[:KEY_CHARACTERS]) if text.isdecimal() else None
