"""The steps that neither ask nor move the game on."""

from collections.abc import Callable
from typing import Any

from games.engine import who
from games.sheet.data import steps
from games.sheet.data.refs import BLANK, ONE
from games.sheet.play import endings, pieces
from games.sheet.play.kit import Planned
from games.sheet.play.scope import NOTHING, Hands


def carry_out(scope: Hands, planned: Planned) -> bool:
    """False if the remaining steps are to be skipped."""
    step = planned.step
    # Decided for everyone first, or helping the last player would make someone else the last.
    for each in [each for each in scope.spread(planned.spread) if each.holds(step.when)]:
        if isinstance(step, steps.Stop):
            return False
        _DOERS[type(step)](each, step)
        if scope.table.finished:
            return False
    return True


def _change(scope: Hands, step: steps.Changes) -> None:
    counter, seat = scope.kit.items[step.counter.of], scope.seat(step.counter.whose)
    if (amount := scope.number(step.amount)) is None:
        return
    if isinstance(step, steps.Set):
        pieces.set_counter(scope, counter, seat, amount)
    else:
        sign = -1 if isinstance(step, steps.Subtract) else 1
        pieces.add_to_counter(scope, counter, seat, sign * amount)


def _roll(scope: Hands, step: steps.Roll) -> None:
    if (seat := scope.seat(step.whom.whose)) is not None:
        result = pieces.roll(scope, step.die.of, scope.whole(step.count), seat)
        scope.answers[scope.answer_key(step.name)] = result


def _remember(scope: Hands, step: steps.Remember) -> None:
    scope.answers[scope.answer_key(step.name)] = scope.value(step.value)


def _draw(scope: Hands, step: steps.Draw) -> None:
    source, to = scope.place(step.source), scope.place(step.to)
    drawn = pieces.draw(scope, scope.whole(step.count), source, to) if source and to else []
    scope.answers[scope.answer_key(step.name)] = pieces.card_value(drawn[-1]) if drawn else NOTHING


def _move(scope: Hands, step: steps.Move) -> None:
    piece, to = scope.answer(step.card.of).piece, scope.place(step.to)
    if piece is not None and to:
        card = scope.table.piece(piece)
        # A patch may have put the card back in the box.
        if source := scope.table.where(card):
            pieces.move_picked(scope, [card], source, to)


def _move_all(scope: Hands, step: steps.MoveAll) -> None:
    if (source := scope.place(step.source)) and (to := scope.place(step.to)):
        pieces.move_all(scope, source, to)


def _shuffle(scope: Hands, step: steps.Shuffle) -> None:
    if pile := scope.place(step.pile):
        scope.table.shuffle(pile)


def _say(scope: Hands, step: steps.Say) -> None:
    text = step.text if step.shown == BLANK else f"{step.text} {scope.value(step.shown)}"
    if step.audience.kind == "everyone":
        scope.table.say(text if scope.each is None else f"{who(scope.each)}: {text}")
    elif (seat := scope.seat(step.audience.whose)) is not None:
        if scope.kit.shared:
            scope.table.say(f"To {who(seat)}: {text}")
        else:
            scope.table.say(text, to=seat)


def _measure(scope: Hands, step: steps.Measure) -> None:
    if (number := scope.number(step.amount)) is not None:
        scope.table.measure(step.key, number, scope.each, ONE)


def _knock_out(scope: Hands, step: steps.KnockOut) -> None:
    if (seat := scope.seat(step.player.whose)) is not None:
        endings.knock_out(scope, seat)


def _finish(scope: Hands, step: steps.Finish) -> None:
    cause = scope.player if scope.each is None else scope.each
    endings.finish(scope, scope.kit.items[step.ending.of], [cause])


_DOERS: dict[type, Callable[[Hands, Any], None]] = {
    steps.Add: _change,
    steps.Subtract: _change,
    steps.Set: _change,
    steps.Roll: _roll,
    steps.Remember: _remember,
    steps.Draw: _draw,
    steps.Move: _move,
    steps.MoveAll: _move_all,
    steps.Shuffle: _shuffle,
    steps.Say: _say,
    steps.Measure: _measure,
    steps.KnockOut: _knock_out,
    steps.Finish: _finish,
}
