"""Names for a card's cell or quantity, so that a simulation can set one like a parameter."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.cards import Card
from games.engine.contract.errors import Refused, Unplayable
from games.engine.contract.fields import Number
from games.engine.contract.rules import Design

_QUANTITY = Number(0, 9_999)


class Shortcut(Struct, frozen=True):
    label: str
    list_name: str
    card: str
    # Without a column it is the card's quantity.
    column: str = ""
    # A card whose quantity moves the other way, as far as it can, to keep the list's size.
    filler: str = ""


def with_shortcuts(
    design: Design, shortcuts: Mapping[str, Shortcut], values: Mapping[str, str]
) -> Design:
    """The design with each of `values` that names a shortcut written into its card."""
    for name, shortcut in shortcuts.items():
        if name in values:
            design = _written(design, name, shortcut, values[name])
    return design


def _written(design: Design, name: str, shortcut: Shortcut, text: str) -> Design:
    title = next((title for title in design.lists if _same(title, shortcut.list_name)), "")
    cards = msgspec.convert(list(design.lists.get(title, ())), list[Card], from_attributes=True)
    target = next((card for card in cards if _same(card.name, shortcut.card)), None)
    if target is None:
        raise Unplayable(f"{name} needs a card named “{shortcut.card}” in {shortcut.list_name}.")
    if shortcut.column:
        others = {k: cell for k, cell in target.cells.items() if not _same(k, shortcut.column)}
        changed = replace(target, cells=others | {shortcut.column: text})
    else:
        changed = replace(target, quantity=_quantity(name, text))
    for index, card in enumerate(cards):
        if card is target:
            cards[index] = changed
        elif shortcut.filler and _same(card.name, shortcut.filler):
            rest = card.quantity + target.quantity - changed.quantity
            cards[index] = replace(card, quantity=max(0, rest))
    return replace(design, lists={**design.lists, title: cards})


def _quantity(name: str, text: str) -> int:
    try:
        return _QUANTITY.read(text) or 0
    except Refused as refusal:
        raise Unplayable(f"Parameter {name} is “{text[:40]}”. {refusal}") from None


def _same(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()
