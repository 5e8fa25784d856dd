"""A referee's offers as forms, and those forms as actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from games.engine import (
    Action,
    CardBox,
    ChanceNeeded,
    Choice,
    Field,
    Number,
    Offer,
    Pick,
    Piece,
    Point,
    decimal_text,
)
from games.engine.contract.fields import stored

# Keeps a referee's field names apart from the page's own.
PREFIX = "field-"
ANSWER = "answer"
# Before the names of a form that was filled in, and rides along with one that ends the game.
TYPED = "typed-"
# More words than this, beside other fields, make a drop-down list.
MOST_CHIPS = 6
MOST_FACES = 20


@dataclass
class Widget:
    # "buttons", "choices", "select", "number", "point" or "text".
    kind: str
    name: str
    field: Field
    values: list[str]
    choices: Sequence[Choice] = ()
    # The cards of the same hand that cannot be chosen now.
    beside: tuple[CardBox, ...] = ()

    @property
    def has_cards(self) -> bool:
        return any(choice.face for choice in self.choices)

    @property
    def has_only_cards(self) -> bool:
        return all(choice.face for choice in self.choices)


@dataclass
class OfferForm:
    offer: Offer
    widgets: list[Widget]
    # It was sent without JavaScript and refused, so it shows again as it was filled in.
    was_sent: bool

    @property
    def is_one_tap(self) -> bool:
        return [widget.kind for widget in self.widgets] == ["buttons"]


def form_for(offer: Offer, sent: QueryDict, undone: Mapping[str, Any] | None = None) -> OfferForm:
    """`undone` is what the form held when it was last sent, if that was taken back."""
    was_sent = sent.get("verb") == offer.verb
    widgets = [_widget(PREFIX + n, f, len(offer.fields) == 1) for n, f in offer.fields.items()]
    for name, widget in zip(offer.fields, widgets, strict=True):
        if was_sent:
            widget.values = sent.getlist(widget.name)
        elif undone and name in undone:
            widget.values = _as_typed(widget.field, undone[name])
    return OfferForm(offer, widgets, was_sent)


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
    if alone and field.least == field.most == 1:
        widget.kind = "buttons"
    elif field.most == 1 and len(choices) > MOST_CHIPS and not widget.has_cards:
        widget.kind = "select"
    return widget
