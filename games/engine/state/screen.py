"""One viewer's table as plain data, so that a page can draw any game.

Any text here may hold seat marks: pass it through `with_names`.
"""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from games.engine.contract.cards import Face, Tone, face_on_screen
from games.engine.contract.rules import CARD_SHAPES, Board, Offer, Shape, Slot
from games.engine.contract.view import View
from games.engine.contract.words import decimal_text


class CardBox(Struct, frozen=True):
    # Both are None for a card that is face down. The token is the one its `Choice` has.
    face: Face | None
    token: str | None
    at: Any
    back: dict[str, str]
    # Values that lie on it.
    badges: tuple[str, ...] = ()


class SlotBox(Struct, frozen=True):
    name: str
    label: str
    shape: Shape | Literal["badge"]
    size: tuple[int, ...]
    # False if the value, or the faces unless shown, are hidden from this viewer.
    visible: bool
    value: Any
    # The top card is last.
    cards: list[CardBox]
    # Its cards are in the order in which to hold them.
    is_sorted: bool = False
    # A tap shows all its cards in full.
    can_be_searched: bool = False
    # In a seat's box, its cards keep their numbers instead of shrinking to their names.
    is_spread: bool = False


class Token(Struct, frozen=True):
    """A pawn, a disc or a value on a space."""

    # What a screen reader says, and what is written on it.
    label: str
    text: str = ""
    shape: Literal["pawn", "disc", "tag"] = "tag"
    # That of a seat, or a tone.
    colour: int | Tone = "plain"


class Space(Struct, frozen=True):
    # Unique among all of a table's boards. A `Choice` names it to be tapped here.
    key: str
    name: str = ""
    tone: Tone = "plain"
    tokens: tuple[Token, ...] = ()
    cards: tuple[CardBox, ...] = ()


class SpacesBox(Struct, frozen=True):
    """A track, from its start, or a grid, row by row from the top."""

    name: str
    label: str
    shape: Literal["track", "loop", "grid"]
    across: int
    spaces: list[Space]
    # What its spaces do, and what the letters on its pawns stand for, as (name, meaning).
    legend: tuple[tuple[str, str], ...] = ()


class Breakdown(Struct, frozen=True):
    """One part of the final scores."""

    label: str
    by_seat: list[str]


class SeatBox(Struct, frozen=True):
    seat: int
    role: str
    is_out: bool
    is_awaited: bool
    slots: list[SlotBox]


class Screen(Struct, frozen=True):
    viewer: int
    seats: list[SeatBox]
    # Those that belong to no seat.
    slots: list[SlotBox]
    offers: Sequence[Offer] = ()
    status: str = ""
    prompt: str = ""
    board: Board | None = None
    # Why no move can be made, if the referee is missing or has failed.
    fault: str = ""
    boards: Sequence[SpacesBox] = ()
    breakdown: Sequence[Breakdown] = ()
    # There are by-hand tools, which were left out of its offers.
    lacks_tools: bool = False
    # Nobody has laid it out for a phone, so the shared cards come first and the seats shrink.
    is_compact: bool = False
    # Other seats may be awaited, though none says so.
    is_wait_secret: bool = False


def draw_table(view: View, slots: dict[str, Slot], roles: Sequence[str]) -> Screen:
    boxes: dict[int | None, list[SlotBox]] = {}
    for name, slot in slots.items():
        if slot.shape != "data" and not slot.on_board:
            box = _slot_box(view, name, slot)
            if box.cards or box.value or not slot.hide_empty:
                boxes.setdefault(slot.owner, []).append(box)
    seats = [
        SeatBox(seat, role, seat in view.out, seat in view.awaited, boxes.get(seat, []))
        for seat, role in enumerate(roles)
    ]
    return Screen(view.seat, seats, boxes.get(None, []), is_wait_secret=view.is_wait_secret)


def _slot_box(view: View, name: str, slot: Slot) -> SlotBox:
    cards = [
        CardBox(face_on_screen(spot.card), str(spot.card.id), spot.at, spot.back)
        if spot.card
        else CardBox(None, None, spot.at, spot.back)
        for spot in (view.spots(name) if slot.shape in CARD_SHAPES and view.count(name) else ())
    ]
    value = view.get(name)
    if slot.places and view.sees(name):
        value = decimal_text(value, slot.places)
    return SlotBox(name, slot.label, slot.shape, slot.size, view.sees(name), value, cards)
