"""Turning the steps that ask into forms, and filled forms into answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from games.engine import Field, Number, Pick, Piece, Table, View, who
from games.sheet.data import steps
from games.sheet.data.refs import LARGEST, ONE, Comparison, Ref, worded_number
from games.sheet.data.walking import refs_in
from games.sheet.play.kit import Kit, Planned
from games.sheet.play.pieces import card_value, is_open
from games.sheet.play.scope import NOTHING, Scope, Value

AnyScope = Scope[Table] | Scope[View]


class Question(Struct, frozen=True, omit_defaults=True):
    # Where its answer goes.
    key: str
    label: str
    seat: int
    optional: bool
    # A number has limits. Anything else has options by token, and cards lie in a slot.
    limits: tuple[int, int] | None = None
    options: dict[str, Value] = {}
    slot: str = ""

    @property
    def can_be_answered(self) -> bool:
        return self.limits[0] <= self.limits[1] if self.limits else bool(self.options)

    def field(self, view: View) -> Field:
        if self.limits:
            return Number(*self.limits, optional=self.optional, label=self.label)
        least = 0 if self.optional else 1
        if not self.slot:
            labels = {token: value.text for token, value in self.options.items()}
            return Pick(labels, least, label=self.label)
        # An override may have moved a card since the question was put.
        cards = [card for card in view.cards(self.slot) if str(card.id) in self.options]
        return Pick(cards, min(least, len(cards)), label=self.label)

    def read(self, given: Any) -> Value:
        if given is None:
            return NOTHING
        if isinstance(given, Piece):
            return card_value(given)
        return Value("", given * ONE) if self.limits else self.options[given]

    def is_private(self, kit: Kit) -> bool:
        return bool(self.slot) and not is_open(kit, self.slot)


def asked_together(kit: Kit, plan: Sequence[Planned], start: int) -> list[Planned]:
    """Questions in a row share one form, unless one needs the answer to another."""
    group: list[Planned] = []
    names: set[str] = set()
    for planned in plan[start:]:
        step = planned.step
        if not isinstance(step, steps.Ask) or any(ref.answer in names for ref in refs_in(step)):
            break
        if step.name in names or (group and not kit.shared and step.whom != _whom(group[0])):
            break
        group.append(planned)
        names.add(step.name)
    return group


def questions_of(scope: AnyScope, group: Sequence[Planned]) -> list[Question]:
    """Each player's questions stay together, after those for the whole table."""
    found = []
    for step, spread, conditions, narrowing in group:
        assert isinstance(step, steps.Ask)
        for each in scope.spread(spread):
            seat = each.seat(step.whom.whose)
            if seat is not None and each.holds(conditions):
                question = _question(each, step, seat, narrowing)
                found.append((-1 if each.each is None else seat, question))
    return [question for _, question in sorted(found, key=lambda pair: pair[0])]


def fields_of(questions: Sequence[Question], view: View) -> dict[str, Field]:
    return {f"q{number}": question.field(view) for number, question in enumerate(questions)}


def answers_in(questions: Sequence[Question], values: dict[str, Any]) -> dict[str, Value]:
    return {q.key: q.read(values[f"q{number}"]) for number, q in enumerate(questions)}


def _whom(planned: Planned) -> Ref:
    assert isinstance(planned.step, steps.Ask)
    return planned.step.whom


def _question(scope: AnyScope, step: Any, seat: int, tests: list[Comparison]) -> Question:
    key = scope.answer_key(step.name)
    label = f"{who(seat)}: {step.name}" if scope.kit.shared and step.whom.whose else step.name
    if isinstance(step, steps.AskNumber):
        least, most = scope.number(step.least), scope.number(step.most)
        low = -(-(-LARGEST if least is None else least) // ONE)
        high = (LARGEST if most is None else most) // ONE
        return Question(key, label, seat, step.optional, limits=(low, high))
    slot = ""
    if isinstance(step, steps.AskCard) and step.among.kind == "place":
        slot = replace(scope, player=seat).place(step.among) or ""
    options = {
        token: value
        for token, value in _options(scope, step, seat, slot)
        if not tests or replace(scope, answers=scope.answers | {key: value}).holds(tests)
    }
    return Question(key, label, seat, step.optional, options=options, slot=slot)


def _options(scope: AnyScope, step: Any, seat: int, slot: str) -> Iterator[tuple[str, Value]]:
    if isinstance(step, steps.AskPlayer):
        for other in scope.table.still_in:
            if other != seat or not step.another:
                yield str(other), Value(who(other), seat=other)
    elif isinstance(step, steps.AskOption):
        for index, option in enumerate(step.options):
            yield str(index), Value(*worded_number(option))
    elif slot:
        yield from ((str(card.id), card_value(card)) for card in scope.table.cards(slot))
    else:
        for index, row in enumerate(scope.table.rules.lists[step.among.of]):
            yield str(index), Value(row.name, list_name=step.among.of, card_key=row.key)
