"""What a table says about the move that waits."""

from msgspec.structs import replace

from games.engine import Offer, View, who
from games.engine.state.table_state import bit_of
from games.sheet.looks import label
from games.sheet.machine.program import ROUTINE
from games.sheet.table import names
from games.sheet.table.forms import Form
from games.sheet.table.paused import Paused, given
from games.sheet.table.telling import words


def prompt(machine: Paused, view: View, is_shared: bool) -> str:
    move, player, turn = machine.stop.move, machine.player, view.get(names.TURN)
    is_asked = is_shared or view.seat in view.awaited
    if machine.is_secretly and not is_shared:
        return "Choose in secret." if is_asked else "Something is being decided in secret."
    if move and move.all_in:
        return "" if is_shared or view.rules.players == 1 else _at_once(is_asked)
    said = []
    if (playing := machine.engine.values.get(names.PLAYING)) is not None and not is_asked:
        said.append(f"{player.name} is playing {words.name_of(machine.layout.cards[playing])}.")
    elif turn is not None and view.rules.players > 1:
        is_own = turn == view.seat and not is_shared
        said.append("It is your turn." if is_own else f"It is {who(turn)}’s turn.")
    if move and move.options and player.index != turn and view.rules.players > 1:
        said.append(f"{'You' if is_asked and not is_shared else player.name} must choose.")
    return " ".join(filter(None, [*said, held_dice(machine, view)]))


def _at_once(is_asked: bool) -> str:
    return "Everyone chooses at once." if is_asked else "The others are still choosing."


def held_dice(machine: Paused, view: View) -> str:
    """Dice that were rolled before this move, and that are used after it."""
    if machine.is_secretly:
        return ""
    frame = machine.stack[-1]
    held = [
        (key, given(frame, key))
        for key in machine.script.passages.dice_at(frame[ROUTINE].key, machine.stop.line)
    ]
    reader = bit_of(view.seat)
    return " ".join(
        f"{label(key)}: {words.things_for(reader, machine.things(value))}."
        for key, value in held
        if value is not None and value != ()
    )


def with_occasion(form: Form, offer: Offer) -> Offer:
    """Its first question opens with what it is asked about: "Sentry: choose a rival"."""
    item = None if form.option.routine else form.machine.occasion()
    if item is None or not form.machine.thing(item).audience & bit_of(form.view.seat):
        return offer
    printed = item.listed.face.text if item.listed else ""
    if form.option.label or not offer.fields:
        return replace(offer, help=f"{item.name}: {printed}" if printed else "")
    name, field = next(iter(offer.fields.items()))
    asks = field.label if field.label[1:2].isupper() else field.label[:1].lower() + field.label[1:]
    fields = offer.fields | {name: replace(field, label=f"{item.name}: {asks}")}
    return replace(offer, fields=fields, help=printed)
