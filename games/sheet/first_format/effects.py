"""The steps that neither ask nor move the game on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as with_fields

from games.sheet.first_format import endings, steps
from games.sheet.first_format.answers import Answers
from games.sheet.first_format.lines import UNFINISHED, Lines, block, clause, guarded, label
from games.sheet.first_format.parts import ORDINARY_DICE, Die, Ending, RollTable
from games.sheet.first_format.reach import Planned, is_personal
from games.sheet.first_format.refs import BLANK, EACH, Ref
from games.sheet.first_format.scope import Kind, Scope, Term
from games.sheet.language.printer import quoted


def effect(answers: Answers, planned: Planned, is_needed: bool) -> Lines:
    """With its conditions only if it is done for each player. `is_needed` is of its result."""
    scope, step = answers.scope, planned.step
    heading = ""
    if planned.spread == EACH and not is_personal(step, scope.draft.sheet):
        conditions = replace(scope, each="player").conditions(planned.conditions)
        if any("player" in each.replace("players", "") for each in conditions):
            conditions = replace(scope, each="it", it="player").conditions(planned.conditions)
        heading, scope = (
            "for each player" + clause("where", conditions),
            replace(scope, each="player"),
        )
    elif planned.spread:
        each = scope.draft.names.give("someone")
        heading = f"for each {each} in {scope.those(planned.spread, planned.conditions)}"
        scope = replace(scope, each=each)
    if isinstance(step, steps.Roll | steps.Draw | steps.Remember):
        lines = _giving(answers, scope, planned, is_needed)
    else:
        lines = lines_of(scope, step)
    return block(heading, lines) if heading else lines


def lines_of(scope: Scope, step: steps.Step) -> Lines:
    return _WRITERS[type(step)](scope, step)


def _giving(answers: Answers, scope: Scope, planned: Planned, is_needed: bool) -> Lines:
    step: Any = planned.step

    def name_for(kind: Kind) -> str:
        return answers.name_for(step.name, kind, bool(planned.spread))

    is_sure = not planned.conditions
    if isinstance(step, steps.Roll):
        lines, term = _roll(scope, step, name_for)
        if (seat := scope.seat(step.whom.whose)).formula != "player":
            lines, is_sure = block(f"as {seat.formula}", lines), is_sure and not seat.may_be_blank
    elif isinstance(step, steps.Draw):
        lines, term = _draw(scope, step, name_for("card") if is_needed else "")
    else:
        value = scope.term(step.value)
        term = value._replace(formula=name_for(value.kind))
        lines = [f"let {term.formula} be {value.formula}"]
    if is_needed and planned.spread:
        return lines + answers.keep_for(
            scope.each, step.name, term, is_sure and planned.spread == EACH
        )
    if is_needed:
        answers.give(step.name, term, is_sure)
    return lines


def _roll(scope: Scope, step: steps.Roll, name_for: Callable[[Kind], str]) -> tuple[Lines, Term]:
    sheet, key = scope.draft.sheet, step.die.of
    kind: Kind = "number"
    die = key if key in ORDINARY_DICE else UNFINISHED
    if (is_die := sheet.find(key, Die)) or sheet.find(key, RollTable):
        die, kind = scope.draft.name(key), "face" if is_die else "table row"
    if (count := scope.whole(step.count)) == "1":
        return [f"roll a {die} as {name_for(kind)}"], Term(name_for(kind), kind)
    name = name_for("number")
    total = (
        f"sum({name})" if kind == "number" else f"sum({name}, {Term('it', kind).number.formula})"
    )
    return [f"roll {count} {die} as {name}", f"let {name} be {total}"], Term(name)


def _draw(scope: Scope, step: steps.Draw, name: str) -> tuple[Lines, Term]:
    source, to = scope.target(step.source).formula, scope.target(step.to).formula
    count, term = scope.whole(step.count), Term(name, "card", True)
    blank = [f"let {name} be none"] if name else []
    if source == to != UNFINISHED or "none" in (source, to):
        return blank, term
    if not step.source.of.endswith(".hand"):
        lines = [f"draw {count} from {source} to {to}" + (name and f" as {name}")]
        return lines + [f"let {name} be top({name})"] * bool(name and count != "1"), term
    # From a hand, cards are taken at random.
    card = name or scope.draft.names.give("taken")
    taking = [f"pick a {card} from {source}", f"move {card} to {to}"]
    if count == "1":
        return taking, term
    return blank + block(f"repeat {count} times until {source} is empty", taking), term


def _if_given(amount: Term, line: str) -> Lines:
    """A step that needed the number of a skipped question did nothing."""
    return guarded([f"{amount.formula} is not empty"] * amount.may_be_blank, [line])


def _change(scope: Scope, step: steps.Changes) -> Lines:
    amount, counter = scope.number(step.amount), scope.target(step.counter).formula
    if counter == "none":
        return []
    if isinstance(step, steps.Set):
        return _if_given(amount, f"set {counter} to {amount.formula}")
    verb, to = ("add", "to") if isinstance(step, steps.Add) else ("take", "from")
    return [f"{verb} {amount.formula} {to} {counter}"]


def _move(scope: Scope, step: steps.Move) -> Lines:
    card, to = scope.term(step.card), scope.target(step.to).formula
    is_idle = to == "none" or (card.kind != "card" and step.card != BLANK and card.kind != "cell")
    return [] if is_idle else [f"move {card.formula} to {to}"]


def _move_all(scope: Scope, step: steps.MoveAll) -> Lines:
    source, to = scope.target(step.source).formula, scope.target(step.to).formula
    if source == to != UNFINISHED or "none" in (source, to):
        return []
    if step.source.of.endswith(".pile"):
        return [f"draw count({source}) from {source} to {to}"]
    return [f"move {source} to {to}"]


def _shuffle(scope: Scope, step: steps.Shuffle) -> Lines:
    pile = scope.target(step.pile).formula
    return [] if pile == "none" else [f"shuffle {pile}"]


def _say(scope: Scope, step: steps.Say) -> Lines:
    shown = "" if step.shown == BLANK else scope.term(step.shown).formula
    if step.audience.kind == "everyone":
        return [f"say {label(step.text, shown, '' if scope.each == 'none' else scope.each)}"]
    return [f"say {label(step.text, shown)} to {_player(scope, step.audience)}"]


def _measure(scope: Scope, step: steps.Measure) -> Lines:
    amount, whose = scope.number(step.amount), f" for {scope.each}" * (scope.each != "none")
    return _if_given(
        amount, f"measure {quoted(step.measure or 'unnamed')}{whose} as {amount.formula}"
    )


def _finish(scope: Scope, step: steps.Finish) -> Lines:
    if ending := scope.draft.sheet.find(step.ending.of, Ending):
        return endings.finish(scope.draft, ending, scope.me if scope.each == "none" else scope.each)
    return [f"finish, {UNFINISHED} wins"]


def _player(scope: Scope, ref: Ref) -> str:
    return scope.term(with_fields(ref, kind="player")).formula


_WRITERS: dict[type, Callable[[Scope, Any], Lines]] = {
    steps.Add: _change,
    steps.Subtract: _change,
    steps.Set: _change,
    steps.Move: _move,
    steps.MoveAll: _move_all,
    steps.Shuffle: _shuffle,
    steps.Say: _say,
    steps.Measure: _measure,
    steps.KnockOut: lambda scope, step: [f"knock out {_player(scope, step.player)}"],
    steps.Finish: _finish,
}
