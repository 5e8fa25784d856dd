"""The steps that ask."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from games.sheet.first_format import steps
from games.sheet.first_format.declarations import LIMIT, die_line
from games.sheet.first_format.lines import UNFINISHED, Conditions, clause
from games.sheet.first_format.reach import Planned, answers_in, constant
from games.sheet.first_format.refs import BLANK, ONE, Ref, number_in, worded_number
from games.sheet.first_format.scope import Kind, Scope, Term, literal
from games.sheet.language.printer import name_text


class Question(NamedTuple):
    line: str
    answer: Term
    # When it has an answer to give. Empty if it always has.
    possible: Conditions


def asked_together(plan: Sequence[Planned], start: int) -> list[Planned]:
    """Questions in a row shared one form, unless one needed the answer to another."""
    group: list[Planned] = []
    first: Any = plan[start].step if start < len(plan) else None
    names: set[str] = set()
    for planned in plan[start:]:
        step = planned.step
        if not isinstance(step, steps.Ask) or answers_in(step) & names:
            break
        if step.name in names or step.whom != first.whom:
            break
        group.append(planned)
        names.add(step.name)
    return group


def kind_of(step: steps.Step) -> Kind:
    if isinstance(step, steps.AskOption):
        if all(number_in(option) is not None for option in step.options):
            return "number"
        return "face" if any(worded_number(o)[1] is not None for o in step.options) else "word"
    kinds: dict[type, Kind] = {steps.AskPlayer: "player", steps.AskCard: "card"}
    return kinds.get(type(step), "number")


def question(scope: Scope, planned: Planned, name: str) -> Question:
    """The current player is whoever is asked."""
    step: Any = planned.step
    kind, optional = kind_of(step), ", optional" * step.optional
    if isinstance(step, steps.AskNumber):
        words, possible = _range(scope, step, name)
    else:
        source = _source(scope, step)
        words = f" from {source}" + clause("such that", _narrowed(scope, planned, Term(name, kind)))
        inside = replace(scope, it="player" if kind == "player" else "card")
        narrowing = _narrowed(inside, planned, Term("it", kind))
        may_be_empty = source == "others" or (kind == "card" and step.among.kind != "list")
        possible = [f"any({source}{clause('where', narrowing)})"] * bool(narrowing or may_be_empty)
    line = f"ask for {name}{words}{optional}"
    return Question(line, Term(name, kind, step.optional), [] if step.optional else possible)


def _narrowed(scope: Scope, planned: Planned, answer: Term) -> list[str]:
    old = steps.name_given(planned.step)
    others = {name: term for name, term in scope.own_answers.items() if name != old}
    trying = replace(scope, answers=scope.answers | {old: answer}, own_answers=others)
    return trying.conditions(planned.narrowing)


def _source(scope: Scope, step: steps.Step) -> str:
    draft = scope.draft
    if isinstance(step, steps.AskPlayer):
        return "others" if step.another else "players"
    if isinstance(step, steps.AskCard):
        if step.among.kind == "list":
            return name_text(step.among.of) if step.among.of.strip() else UNFINISHED
        return replace(scope, me="player").target(step.among).formula
    assert isinstance(step, steps.AskOption)
    if kind_of(step) != "face":
        return f"list({', '.join(literal(o).formula for o in step.options) or UNFINISHED})"
    # Only a die's faces have both a word and a number.
    if (key := f"options:{step.options}") not in draft.helpers:
        draft.helpers[key] = draft.names.declare(f"{step.name} options")
        draft.of_table.append(die_line(name_text(draft.helpers[key]), step.options))
    return name_text(draft.helpers[key])


def _range(scope: Scope, step: steps.AskNumber, name: str) -> tuple[str, list[str]]:
    low = _limit(scope, step.least, is_low=True) if step.least != BLANK else ""
    high = _limit(scope, step.most, is_low=False) if step.most != BLANK else ""
    if not (low and high):
        limits = [f"{name} >= {low}"] * bool(low) + [f"{name} <= {high}"] * bool(high)
        return clause("such that", limits), []
    least, most = constant(step.least), constant(step.most)
    is_sure = least is not None and most is not None and int(low) <= int(high)
    return f" from {low} to {high}", [] if is_sure else [f"{low} <= {high}"]


def _limit(scope: Scope, ref: Ref, is_low: bool) -> str:
    """Answers were whole numbers, and a limit that was blank did not hold."""
    if (number := constant(ref)) is not None:
        return str(-(-number // ONE) if is_low else number // ONE)
    term = scope.number(ref)
    formula = term.formula
    if term.may_be_blank:
        formula = f"({formula} otherwise {'-' * is_low}{LIMIT})"
    if scope.draft.has_decimals:
        formula = f"{'roundup' if is_low else 'rounddown'}({formula})"
    return formula
