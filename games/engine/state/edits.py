"""Changes made by hand in the middle of a game: overrides edit the table, patches the rules."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.errors import Refused
from games.engine.contract.fields import Number, Pick, Text
from games.engine.contract.referee import Referee
from games.engine.contract.rules import CARD_SHAPES, EVERYONE, Slot
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.contract.words import decimal_text, listed, who
from games.engine.state.copies import change_copies
from games.engine.state.header import MOST_PIECES, read_card, read_params
from games.engine.state.table_state import BOX, State

# Those in which a card has no place of its own.
LOOSE_SHAPES = ("pile", "hand", "row")
# Opens the sentence for each part of a patch.
PATCHED = "From now on,"


class SetValue(Struct, frozen=True, tag="value"):
    """Override a counter or a text."""

    slot: str
    value: str


class MoveCard(Struct, frozen=True, tag="move"):
    """Override where a card is: one that the seat can see, by its token, or else the top one."""

    source: str
    # Empty takes it out of the game.
    to: str
    card: str = ""


class SetParam(Struct, frozen=True, tag="param"):
    name: str
    value: str


class SetCard(Struct, frozen=True, tag="card"):
    """Patch a card's cells or its quantity; 0 takes it out of the game."""

    list_name: str
    key: str
    cells: Mapping[str, str] = {}
    quantity: int | None = None


class NewRule(Struct, frozen=True, tag="rule"):
    """A patch in words, which the players keep to and the referee cannot."""

    words: str


class Amend(Struct, frozen=True, tag="amend"):
    """One patch whose words the host keeps, with the parts of it that a referee can obey."""

    parts: tuple[SetParam | SetCard, ...] = ()


Override = SetValue | MoveCard
Patch = SetParam | SetCard | NewRule | Amend


def override(table: Table, state: State, seat: int, edit: Override) -> None:
    if isinstance(edit, SetValue):
        slot = _slot(state, edit.slot, ("counter", "text"))
        field = Number(places=slot.places) if slot.shape == "counter" else Text(optional=True)
        value = field.read(edit.value)
        table.set(edit.slot, value)
        shown = decimal_text(value, slot.places) if isinstance(value, int) else value
        outcome = f"set to {shown}" if slot.sees == EVERYONE else "changed"
        table.say(f"{_title(slot)} is {outcome} by hand.")
        return
    source = _slot(state, edit.source, CARD_SHAPES)
    goes = "out of the game"
    if edit.to != BOX:
        target = _slot(state, edit.to, CARD_SHAPES)
        if target.shape not in LOOSE_SHAPES:
            raise Refused(f"A card in {_title(target)} needs a place, which only a move can give.")
        goes = f"to {_title(target)}"
    if edit.card:
        table.move(Pick(View(state, seat).cards(edit.source)).read(edit.card), edit.to)
    elif table.draw(edit.source, edit.to) is None:
        raise Refused(f"{_title(source)} has no card to move.")
    table.say(f"A card is moved by hand from {_title(source)} {goes}.")


def patch(table: Table, state: State, referee: Referee | None, edit: Patch) -> None:
    if isinstance(edit, NewRule):
        table.say(f"New rule: {Text(2_000).read(edit.words)}")
        return
    parts = edit.parts if isinstance(edit, Amend) else (edit,)
    if not parts:
        table.say("The rules are changed.")
        return
    if referee is None:
        raise Refused("Without its referee, this game can only take new rules in words.")
    for part in parts:
        if isinstance(part, SetParam):
            _set_param(table, referee, part)
        else:
            _set_card(table, state, referee, part)
    _refuse_any(list(referee.problems(state.rules)))


def _set_param(table: Table, referee: Referee, edit: SetParam) -> None:
    param = referee.params.get(edit.name)
    if param is None or param.change != "any":
        raise Refused(f"“{edit.name}” cannot be changed in the middle of a game.")
    problems: list[str] = []
    values = read_params({edit.name: param}, {edit.name: edit.value}, problems)
    _refuse_any(problems)
    table.record("param", edit.name, values[edit.name])
    table.say(f"{PATCHED} “{param.label}” is {edit.value.strip()}.")


def _set_card(table: Table, state: State, referee: Referee, edit: SetCard) -> None:
    old = next((c for c in state.rules.lists.get(edit.list_name, ()) if c.key == edit.key), None)
    if old is None:
        raise Refused("This game has no such card.")
    changes = [f"{column} {text or 'empty'}" for column, text in edit.cells.items()]
    card = replace(old, cells=old.cells | dict(edit.cells))
    if edit.quantity is not None:
        if edit.list_name in referee.fixed:
            raise Refused(f"The referee cannot add or remove {edit.list_name} during a game.")
        card = replace(card, quantity=Number(0, MOST_PIECES).read(edit.quantity))
        changes.append(f"quantity {card.quantity}")
    if not changes:
        raise Refused("Say what changes about the card.")
    problems: list[str] = []
    card = read_card(referee, edit.list_name, card, problems)
    _refuse_any(problems)
    table.record("card", edit.list_name, msgspec.to_builtins(card))
    change_copies(table, state, edit.list_name, card, card.quantity - old.quantity)
    table.say(f"{PATCHED} {card.name} has {listed(changes)}.")


def _slot(state: State, name: str, shapes: tuple[str, ...]) -> Slot:
    slot = state.slots.get(name)
    if slot is None or slot.shape not in shapes:
        raise Refused("That part of the table cannot be changed in this way.")
    return slot


def _title(slot: Slot) -> str:
    return slot.label if slot.owner is None else f"{who(slot.owner)}’s {slot.label}"


def _refuse_any(problems: list[str]) -> None:
    if problems:
        raise Refused(" ".join(problems))
