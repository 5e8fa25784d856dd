"""The numbers of a version that Tune can turn, and the values worth trying."""

import re

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.content import Card, CardList, Content
from designlab.designs.referee.bot_plays import parameters_in_cards
from designlab.designs.referee.engine_input import has_own_sheet, params_read_by
from designlab.designs.referee.sheet_editing import quickly_checked
from designlab.simulations.finding import bot_plugin
from games.sheet.language.formulas import Name

QUANTITY = "Quantity"
_NUMBER = re.compile(r"-?\d{1,9}(\.\d{1,3})?", re.ASCII)


class Knob(Struct, frozen=True):
    """A parameter, or else one cell of a card."""

    label: str
    value: str
    parameter: str = ""
    list_key: str = ""
    card_key: str = ""
    column: str = ""

    @property
    def key(self) -> str:
        return self.parameter or f"{self.list_key}/{self.card_key}/{self.column}"


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.strip()))


def knobs_of(content: Content) -> list[Knob]:
    """The numbers that its referee reads."""
    if not (plugin := bot_plugin(content)):
        return []
    referee = plugin.modes["digital"]
    read = {*params_read_by(plugin), *parameters_in_cards(content)}
    knobs = [
        Knob(each.label or each.name, each.value.strip(), each.name)
        for each in content.parameters
        if each.name in read and is_number(each.value) and not each.choices
    ]
    lists = {Name(name).key: columns for name, columns in referee.lists.items()}
    columns = quickly_checked(content).columns if has_own_sheet(content) else referee.columns
    for card_list in content.card_lists:
        if (own := lists.get(Name(card_list.name).key)) is not None:
            knobs += _of_cards(card_list, {Name(title).key for title in (*columns, *own)})
    return knobs


def _of_cards(card_list: CardList, read: set[str]) -> list[Knob]:
    return [
        Knob(f"{column} of “{card.name}”", text.strip(), "", card_list.key, card.key, column)
        for card in card_list.cards
        for column, text in {**card.cells, QUANTITY: str(card.quantity)}.items()
        if is_number(text) and (column == QUANTITY or Name(column).key in read)
    ]


def knob_in(content: Content, key: str) -> Knob | None:
    return next((knob for knob in knobs_of(content) if knob.key == key), None)


def with_knob(content: Content, knob: Knob, value: str) -> Content:
    def turned(card: Card) -> Card:
        if card.key != knob.card_key:
            return card
        if knob.column == QUANTITY:
            return replace(card, quantity=int(value))
        return replace(card, cells=card.cells | {knob.column: value})

    return replace(
        content,
        parameters=tuple(
            replace(each, value=value) if each.name == knob.parameter else each
            for each in content.parameters
        ),
        card_lists=tuple(
            replace(each, cards=tuple(map(turned, each.cards)))
            if each.key == knob.list_key
            else each
            for each in content.card_lists
        ),
    )
