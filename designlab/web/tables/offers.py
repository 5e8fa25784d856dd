"""A referee's offers as forms, and those forms as actions."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from designlab.tables import pad
from games.engine import (
    Action,
    CardBox,
    ChanceNeeded,
    Choice,
    EngineError,
    Field,
    Game,
    Number,
    Offer,
    Pick,
    Piece,
    Point,
    Refused,
    decimal_text,
)
from games.engine.contract.fields import stored

# Keeps a referee's field names apart from the page's own.
PREFIX = "field-"
ANSWER = "answer"
# Before the names of a form that was filled in, and rides along with one that ends the game.
TYPED = "typed-"
# A form that is sent with this makes no move, and comes back with its later questions narrowed.
NARROW = "narrow"
# More words than this, beside other fields, make a drop-down list.
MOST_CHIPS = 6
MOST_FACES = 20
# More spaces than this are tapped on the board, and listed in a drop-down for those who cannot.
MOST_SPACE_BUTTONS = 8
MOST_SPACES_LISTED = 50


@dataclass
class Widget:
    # "buttons", "choices", "select", "number", "point" or "text". It is "waiting" until the
    # questions that it depends on are answered.
    kind: str
    name: str
    field: Field
    values: list[str]
    choices: Sequence[Choice] = ()
    # The cards of the same hand that cannot be chosen now.
    beside: tuple[CardBox, ...] = ()
    # Both of those, in runs, as a sorted hand holds them.
    in_order: Sequence[tuple[Sequence[Choice], Sequence[CardBox]]] = ()
    is_narrowed: bool = False
    is_compact: bool = False
    # In place of a long list, "space:token" for each choice. The page's script lists them.
    unlisted: str = ""

    @property
    def runs(self) -> Sequence[tuple[Sequence[Choice], Sequence[CardBox]]]:
        return self.in_order or [(self.choices, self.beside)]

    @property
    def has_cards(self) -> bool:
        return any(choice.face or choice.look == "back" for choice in self.choices)

    @property
    def names_nobody(self) -> bool:
        """If so, its drawing serves every table of the game."""
        return all(choice.face and not (choice.caption or choice.badges) for choice in self.choices)

    @property
    def has_spaces(self) -> bool:
        return bool(self.unlisted) or any(choice.spaces for choice in self.choices)

    @property
    def count(self) -> str:
        """How many to pick, unless its label says."""
        field = self.field
        if not isinstance(field, Pick) or field.least < 2 or f"{field.least} " in f"{field.label} ":
            return ""
        return f"pick {field.least}{' or more' * (field.most > field.least)}"


@dataclass
class OfferForm:
    offer: Offer
    widgets: list[Widget]
    # It was sent without JavaScript and refused, so it shows again as it was filled in.
    was_sent: bool

    @property
    def is_one_tap(self) -> bool:
        return [widget.kind for widget in self.widgets] == ["buttons"]

    def leave_spaces_unlisted(self) -> None:
        if [widget.kind for widget in self.widgets] == ["select"]:
            widget = self.widgets[0]
            are_spaces = all(len(c.spaces) == 1 and c.token.isalnum() for c in widget.choices)
            if are_spaces and len(widget.choices) > MOST_SPACES_LISTED and not widget.values:
                widget.unlisted = " ".join(f"{c.spaces[0]}:{c.token}" for c in widget.choices)
                widget.choices = ()

    @property
    def narrows_by(self) -> str:
        """As JSON, the names of the fields that others depend on."""
        last = max((n for n, widget in enumerate(self.widgets) if widget.is_narrowed), default=0)
        return json.dumps([widget.name for widget in self.widgets[:last]]) if last else ""


def forms_for(game: Game, seat: int, offers: Sequence[Offer], sent: QueryDict) -> list[OfferForm]:
    return [
        form_for(offer, sent, game.taken_back(seat, offer), partial(game.narrow, seat, offer))
        for offer in offers
    ]


def form_for(
    offer: Offer,
    sent: QueryDict,
    undone: Mapping[str, Any] | None = None,
    narrow: Callable[[str, Mapping[str, Any]], Field] | None = None,
) -> OfferForm:
    """`undone` is what the form held when it was last sent, if that was taken back."""
    was_sent = sent.get("verb") == offer.verb
    widgets: list[Widget] = []
    earlier: dict[str, Any] = {}
    for name, field in offer.fields.items():
        is_narrowed = name in offer.narrows
        if is_narrowed:
            narrowed = _narrowed(narrow, name, earlier) if len(earlier) == len(widgets) else None
            if narrowed is None:
                widgets.append(Widget("waiting", PREFIX + name, field, [], is_narrowed=True))
                continue
            field = narrowed
        widget = _widget(PREFIX + name, field, len(offer.fields) == 1)
        widget.is_narrowed = is_narrowed
        if was_sent and (widget.name in sent or not is_narrowed):
            widget.values = sent.getlist(widget.name)
        elif (box := PREFIX + pad.box_name(offer, name)) in sent:
            widget.values = sent.getlist(box)
        elif undone and name in undone and not was_sent:
            widget.values = _as_typed(widget.field, undone[name])
        widgets.append(widget)
        if offer.narrows:
            with suppress(Refused):
                earlier[name] = field.read(widget.values)
    return OfferForm(offer, widgets, was_sent)


def _narrowed(
    narrow: Callable[[str, Mapping[str, Any]], Field] | None, name: str, earlier: dict[str, Any]
) -> Field | None:
    """A fault is left for the move itself to report."""
    try:
        return narrow(name, earlier) if narrow else None
    except EngineError:
        return None


def _as_typed(field: Field, value: Any) -> list[str]:
    if isinstance(field, Number):
        return [decimal_text(value, field.places)] if isinstance(value, int) else []
    return [
        str(each) for each in (value if isinstance(value, list) else [value]) if each is not None
    ]


def action_in(form: QueryDict, lead: str = "") -> Action:
    prefix = lead + PREFIX
    values = {
        name.removeprefix(prefix): given for name, given in form.lists() if name.startswith(prefix)
    }
    return Action(form.get(f"{lead}verb", ""), values, form.get(f"{lead}window", ""))


def typed_in(form: QueryDict) -> Action | None:
    return action_in(form, TYPED) if f"{TYPED}verb" in form else None


def fields_of(action: Action) -> list[tuple[str, Any]]:
    """The form that `action_in` reads as this action."""
    fields: list[tuple[str, Any]] = [("verb", action.verb), ("window", action.window)]
    for name, value in stored(action.values).items():
        values = value if isinstance(value, list) else [value]
        fields += [(PREFIX + name, each) for each in values if each is not None]
    return fields


def answers_in(form: QueryDict) -> list[list[str]]:
    """What the real dice and cards have shown so far."""
    answers: list[list[str]] = []
    while (name := f"{ANSWER}-{len(answers)}") in form:
        answers.append(form.getlist(name))
    return answers


def chance_question(needed: ChanceNeeded, sent: QueryDict) -> dict[str, Any]:
    """The same request again, with one more answer."""
    answered = len(answers_in(sent))
    carried = [(name, value) for name, values in sent.lists() for value in values]
    return {
        "question": needed.label,
        "widget": _widget(f"{ANSWER}-{answered}", _one_tap(needed.field), alone=True),
        "answered": answered,
        "carried": carried,
        "carried_back": [pair for pair in carried if pair[0] != f"{ANSWER}-{answered - 1}"],
    }


def _one_tap(field: Field) -> Field:
    """A die becomes a button for each face, and cards come in the order of their list."""
    if isinstance(field, Number) and not field.places and field.high - field.low < MOST_FACES:
        return Pick(range(field.low, field.high + 1), label=field.label)
    if isinstance(field, Pick) and all(isinstance(option, Piece) for option in field.options):
        return replace(field, options=sorted(field.options, key=lambda card: card.id))
    return field


def _widget(name: str, field: Field, alone: bool) -> Widget:
    if isinstance(field, Number):
        default = [] if field.default is None else [field.text(field.default)]
        return Widget("number", name, field, default)
    if not isinstance(field, Pick):
        return Widget("point" if isinstance(field, Point) else "text", name, field, [])
    choices = field.choices()
    widget = Widget("choices", name, field, [c.token for c in choices if c.chosen], choices)
    is_long = len(choices) > MOST_SPACE_BUTTONS or any(len(c.label) > 3 for c in choices[4:])
    if field.most == 1 and is_long and widget.has_spaces and not widget.has_cards:
        widget.kind = "select"
    elif alone and field.most == 1 and (field.least == 1 or field.skip):
        widget.kind = "buttons"
    elif field.most == 1 and len(choices) > MOST_CHIPS and not widget.has_cards:
        widget.kind = "choices" if choices[0].look else "select"
    return widget
