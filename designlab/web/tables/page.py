"""What a table's page shows to one visitor. All that it knows of the game is that visitor's."""

import secrets
from typing import Any, NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from designlab.playtests.links import feedback_link
from designlab.playtests.models import Seat
from designlab.playtests.patches import patches_in
from designlab.tables.again import next_table
from designlab.tables.clock import PLAYING, TEACHING, clock_of
from designlab.tables.edits import worded
from designlab.tables.log import reading
from designlab.tables.models import SeatLink
from designlab.tables.seating import is_empty, link_of, plugin_at
from designlab.web.tables import marking
from designlab.web.tables.offers import OfferForm, form_for
from designlab.web.tables.passing import handing_over
from designlab.web.tables.visitor import Visitor
from games.engine import WATCHER, Game, Result, Screen, SlotBox, listed, who

LINES_SHOWN = 25
LINES_SEARCHED = 200


class Chair(NamedTuple):
    seat: Seat
    link: SeatLink | None
    is_empty: bool
    is_mine: bool
    may_name: bool
    typed: str


class Standing(NamedTuple):
    name: str
    role: str
    score: float | None
    won: bool


def lobby(visitor: Visitor, sent: QueryDict) -> dict[str, Any]:
    common = _common(visitor, sent)
    players = plugin_at(visitor.table).players if visitor.table.plugin else range(0)
    return common | {
        "empty_seats": sum(chair.is_empty for chair in common["chairs"]),
        "may_add": len(visitor.seats) + 1 in players,
        "may_remove": len(visitor.seats) - 1 in players,
    }


def in_play(visitor: Visitor, sent: QueryDict) -> dict[str, Any]:
    table, clock = visitor.table, clock_of(visitor.table)
    with reading(table) as game:
        screen, result, seen = _screen(visitor, game), game.result, len(game)
        lines = game.log(visitor.eyes, last=LINES_SHOWN)
        may_move = visitor.may_act and not (visitor.has_stand_in or clock.is_paused)
        offers = screen.offers if may_move else ()
        forms = [form_for(offer, sent, game.taken_back(visitor.seat, offer)) for offer in offers]
        undoing = _undoing(visitor, game)
    return {
        **_common(visitor, sent),
        **(_ending(visitor, result) if result else marking.strip(visitor)),
        **handing_over(visitor, screen),
        **dock_of(screen, forms, is_over=bool(result)),
        **undoing,
        "screen": screen,
        "lines": worded(lines, patches_in(table.playtest)),
        "clock": clock,
        "seconds": int(clock.seconds_of(TEACHING if clock.is_teaching and not result else PLAYING)),
        "stand_ins": [seat.number - 1 for seat in visitor.seats if seat.is_bot and seat.tester],
        "bot_needs_dice": _bot_needs_dice(visitor, screen),
        "seen": seen,
        "key": secrets.token_urlsafe(9),
    }


def dock_of(screen: Screen, forms: list[OfferForm], is_over: bool) -> dict[str, Any]:
    """What lies by the viewer's thumb: their hand and their moves."""
    on_board = [form for form in forms if form.offer.on_board]
    # One that was refused must show again, with what was typed.
    aside = [form for form in forms if form.offer.aside and not form.was_sent]
    forms = [form for form in forms if form not in aside]
    # When the first offer is on the board, the board is the main form.
    main = forms[0] if forms and forms[0].widgets and not forms[0].offer.on_board else None
    has_main = bool(main or (forms and forms[0].offer.on_board))
    forms = [form for form in forms if not form.offer.on_board]
    hands = [] if is_over else _hands(screen)
    return {
        "aside": aside,
        "hands": [hand for hand in hands if not _joins_the_form(hand, main)],
        "held": [hand.name for hand in hands],
        "main": main,
        "has_main": has_main,
        "others": [form for form in forms if form is not main],
        "on_board": on_board,
        "waiting_for": ""
        if on_board
        else listed(who(b.seat) for b in screen.seats if b.is_awaited),
    }


def _undoing(visitor: Visitor, game: Game) -> dict[str, Any]:
    """Straight after an undo the button asks first, so that a second tap on it changes nothing."""
    bots = [seat.number - 1 for seat in visitor.seats if seat.is_bot]
    first = game.next_to_undo(bots)
    if first is None or next_table(visitor.table):
        return {}
    if not game.was_just_undone(bots):
        return {"may_undo": True}
    lines = [line for line in game.log(visitor.eyes, last=LINES_SEARCHED) if line.entry == first]
    lines = worded(lines, patches_in(visitor.table.playtest))
    return {"undone_entry": first, "undone_next": lines[0].text if lines else ""}


def _screen(visitor: Visitor, game: Game) -> Screen:
    screen = game.screen(visitor.seat)
    if not visitor.is_watching:
        return screen
    everything = game.screen(WATCHER)
    # A shuffled deck has no order until it is drawn from, so it has no top card to show.
    decks = {slot.name: slot for slot in screen.slots if slot.shape == "pile"}
    slots = [decks.get(slot.name, slot) for slot in everything.slots]
    return replace(screen, seats=everything.seats, slots=slots)


def _bot_needs_dice(visitor: Visitor, screen: Screen) -> bool:
    bots = [seat.number - 1 for seat in visitor.seats if seat.is_bot]
    is_awaited = any(box.is_awaited and box.seat in bots for box in screen.seats)
    return is_awaited and visitor.may_act and visitor.table.playtest.mode == "real"


def _common(visitor: Visitor, sent: QueryDict) -> dict[str, Any]:
    chairs = [
        Chair(
            seat,
            link_of(seat),
            is_empty(seat),
            is_mine=link_of(seat) in visitor.links,
            may_name=visitor.may_name(seat),
            typed=sent.get(f"name-{seat.pk}", seat.tester.name if seat.tester else ""),
        )
        for seat in visitor.seats
    ]
    playtest = visitor.table.playtest
    return {
        "visitor": visitor,
        "table": visitor.table,
        "playtest": playtest,
        "game": playtest.game,
        "names": visitor.names,
        "chairs": chairs,
        "is_shared_screen": visitor.device is None,
    }


def _hands(screen: Screen) -> list[SlotBox]:
    """These lie by the player's thumb, and not in their seat's box, in the card list's order."""
    own = [box for box in screen.seats if box.seat == screen.viewer]
    hands = [slot for box in own for slot in box.slots if slot.shape == "hand" and slot.visible]
    return [replace(h, cards=sorted(h.cards, key=lambda card: int(card.token or 0))) for h in hands]


def _joins_the_form(hand: SlotBox, form: OfferForm | None) -> bool:
    """A form that offers cards from the hand also draws the rest, so that none shows twice."""
    widgets = form.widgets if form else []
    offered = {choice.token for widget in widgets for choice in widget.choices if choice.face}
    rest = [card for card in hand.cards if card.token not in offered]
    held = {card.token for card in hand.cards}
    picks = [w for w in widgets if any(c.face and c.token in held for c in w.choices)]
    if picks:
        picks[0].beside += tuple(rest)
    return bool(picks) or not rest


def outcome_of(result: Result) -> dict[str, Any]:
    standings = [
        Standing(who(seat), role, score, seat in result.winners)
        for seat, (role, score) in enumerate(
            zip(result.roles, result.scores or [None] * len(result.roles), strict=False)
        )
    ]
    return {
        "result": result,
        "winners": listed(map(who, result.winners)),
        "standings": sorted(standings, key=lambda row: (not row.won, -(row.score or 0))),
    }


def _ending(visitor: Visitor, result: Result) -> dict[str, Any]:
    here = [link.seat for link in visitor.links if not link.seat.is_bot]
    own = next(iter(here), None)
    sharing = [
        seat
        for seat in visitor.seats
        if seat in here[1:] or (visitor.is_host and not (seat.is_bot or link_of(seat)))
    ]
    playtest = visitor.table.playtest
    return {
        **outcome_of(replace(result, roles=result.roles[: len(visitor.seats)])),
        "is_my_win": len(visitor.links) == 1 and visitor.seat in result.winners,
        "own_feedback": own and feedback_link(playtest, own),
        "shared_feedback": [(seat, feedback_link(playtest, seat)) for seat in sharing],
    }
