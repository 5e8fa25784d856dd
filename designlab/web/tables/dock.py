"""What lies by the viewer's thumb: their hand and their moves."""

from collections.abc import Collection
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from designlab.tables import pad
from designlab.web.tables.offers import PREFIX, OfferForm, Widget
from games.engine import CardBox, Choice, Number, Offer, Screen, SlotBox, listed, who


class Box(NamedTuple):
    name: str
    seat: int | None
    field: Number
    typed: str


class PadRow(NamedTuple):
    label: str
    # Its range, if its label gives one in brackets.
    hint: str
    boxes: list[Box]


class Pad(NamedTuple):
    """The same questions for several players, as one grid."""

    verb: str
    offers: list[Offer]
    rows: list[PadRow]
    # The form's names for the columns that count as 0 when they are left empty.
    followers: list[str]


def dock_of(
    screen: Screen, forms: list[OfferForm], is_over: bool, elsewhere: Collection[int] = ()
) -> dict[str, Any]:
    """The seats `elsewhere` have devices of their own."""
    for widget in (widget for form in forms for widget in form.widgets):
        widget.is_compact = screen.is_compact
    on_board = [form for form in forms if form.offer.on_board]
    # One that was refused must show again, with what was typed.
    aside = [form for form in forms if form.offer.aside and not form.was_sent]
    columns = _columns(forms)
    forms = [form for form in forms if form not in aside and form not in columns]
    # When the first offer is on the board, the board is the main form.
    first = forms[0] if forms and not (columns or _is_one_of_several(forms)) else None
    main = first if first and first.widgets and not first.offer.on_board else None
    has_main = bool(main or columns or (first and first.offer.on_board))
    forms = [form for form in forms if not form.offer.on_board]
    hands = [] if is_over else _hands(screen)
    return {
        "aside": aside,
        "hands": [hand for hand in hands if not _joins_the_form(hand, main)],
        "held": [hand.name for hand in hands],
        "main": main,
        "pad": _pad(columns, elsewhere) if columns else None,
        "has_main": has_main,
        "is_compact": screen.is_compact,
        "others": [form for form in forms if form is not main],
        "on_board": on_board,
        "waiting_for": "" if on_board else _awaited(screen, is_over),
    }


def _awaited(screen: Screen, is_over: bool) -> str:
    """In a secret wait, the screen says of no other seat that it is awaited."""
    seats = [who(box.seat) for box in screen.seats if box.is_awaited]
    return "the others" if screen.is_wait_secret and not (seats or is_over) else listed(seats)


def _is_one_of_several(forms: list[OfferForm]) -> bool:
    """Forms for different players are all alike, so each opens from a button that says whose."""
    return len({form.offer.for_seat for form in forms} - {None}) > 1


def _columns(forms: list[OfferForm]) -> list[OfferForm]:
    columns = [form for form in forms if form.offer.for_seat is not None and not form.offer.aside]
    fields = [field for form in columns for field in form.offer.fields.values()]
    are_numbers = all(isinstance(field, Number) and not field.optional for field in fields)
    shapes = {(form.offer.narrows, *form.offer.fields) for form in columns}
    is_one_each = len({form.offer.for_seat for form in columns}) == len(columns)
    fits = fields and are_numbers and is_one_each and len(shapes) == 1
    return columns if fits and not columns[0].offer.narrows else []


def _pad(columns: list[OfferForm], elsewhere: Collection[int]) -> Pad:
    offers, rows = [form.offer for form in columns], []
    for place, name in enumerate(offers[0].fields):
        boxes = [
            Box(
                PREFIX + pad.box_name(form.offer, name),
                form.offer.for_seat,
                field,
                "".join(form.widgets[place].values[:1]),
            )
            for form in columns
            if isinstance(field := form.offer.fields[name], Number)
        ]
        label, _, hint = boxes[0].field.label.partition(" (")
        is_shared = len({box.field.label for box in boxes}) == 1
        rows.append(PadRow(label, hint.removesuffix(")") if is_shared else "", boxes))
    # A longer grid is often filled in player by player.
    here = [offer for offer in offers if len(rows) == 1 and offer.for_seat not in elsewhere]
    return Pad(pad.VERB, offers, rows, [PREFIX + pad.follower_name(offer) for offer in here])


def _hands(screen: Screen) -> list[SlotBox]:
    """These lie by the player's thumb, and not in their seat's box, in the card list's order."""
    own = [box for box in screen.seats if box.seat == screen.viewer]
    hands = [slot for box in own for slot in box.slots if slot.shape == "hand" and slot.visible]
    return [
        hand
        if hand.is_sorted
        else replace(hand, cards=sorted(hand.cards, key=lambda card: int(card.token or 0)))
        for hand in hands
    ]


def _joins_the_form(hand: SlotBox, form: OfferForm | None) -> bool:
    """A form that offers cards from the hand also draws the rest, so that none shows twice."""
    widgets = form.widgets if form else []
    offered = {choice.token for widget in widgets for choice in widget.choices if choice.face}
    rest = [card for card in hand.cards if card.token not in offered]
    held = {card.token for card in hand.cards}
    picks = [w for w in widgets if any(c.face and c.token in held for c in w.choices)]
    if not picks:
        return not rest
    # A narrowed question is redrawn by itself, and would take the hand away with it.
    if picks[0].is_narrowed:
        return False
    picks[0].beside += tuple(rest)
    # Cards with text may slide off the screen, so there those that can be chosen come first.
    if hand.is_sorted and not any(c.face and (c.face.text or c.face.stats) for c in hand.cards):
        _keep_in_order(picks[0], hand)
    return True


def _keep_in_order(widget: Widget, hand: SlotBox) -> None:
    """Each card stays where it is held, whether or not it can be chosen."""
    places = {card.token: place for place, card in enumerate(hand.cards)}
    cards: list[Choice | CardBox] = [*widget.choices, *widget.beside]
    cards.sort(key=lambda card: places.get(card.token, len(places)))
    widget.in_order = [
        ([c for c in run if isinstance(c, Choice)], [c for c in run if isinstance(c, CardBox)])
        for run in (list(alike) for _, alike in groupby(cards, type))
    ]
