"""One button's questions as moves: who is asked, and which questions share a form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as with_fields

from games.sheet.first_format import steps
from games.sheet.first_format.answers import Answers
from games.sheet.first_format.effects import lines_of
from games.sheet.first_format.lines import Conditions, Lines, block, clause, none_of
from games.sheet.first_format.moving import Moving
from games.sheet.first_format.parts import Button
from games.sheet.first_format.questions import Question, asked_together, kind_of, question
from games.sheet.first_format.reach import Planned, answers_in, changes, is_personal, plan_of
from games.sheet.first_format.refs import BLANK, EACH, OTHERS
from games.sheet.first_format.scope import Scope


class Asking:
    def __init__(self, moving: Moving, button: Button, answers: Answers) -> None:
        self.moving, self.button, self.answers = moving, button, answers
        self.draft, self.scope, self.plan = moving.draft, answers.scope, list(plan_of(button))
        first: Any = next(iter(button.steps), None)
        is_own = isinstance(first, steps.Ask) and not first.whom.whose
        # These were part of the button's own form, which was not offered if one had no answer.
        self.first_form = asked_together(self.plan, 0) if is_own else []
        self.can_open = bool(self.first_form) and button.answers != "secret"
        self.can_open &= not any(planned.conditions for planned in self.first_form)
        self._asked_up_to = -1

    def is_needed(self, index: int, then: int = 0) -> bool:
        """Whether a later step uses what this one gives."""
        name = steps.name_given(self.plan[index].step)
        return name in answers_in(self.plan[then or index + 1 :])

    def possible(self) -> list[str]:
        """When its first form can be filled in."""
        found = Lines()
        for planned in self.first_form:
            needs = question(self.scope, planned, "it").possible
            if needs and planned.conditions:
                unasked = none_of([self.scope.conditions(planned.conditions)])
                needs = [f"({unasked} or {needs[0]})"]
            found += needs
        return found

    def opening(self) -> Lines:
        lines = []
        for planned in self.first_form:
            asked = self._question(self.scope, planned)
            self.answers.give(steps.name_given(planned.step), asked.answer, is_sure=True)
            lines.append(asked.line)
        self._asked_up_to = len(lines)
        return lines

    def ask(self, index: int) -> tuple[Conditions, Lines, int]:
        """One move: its conditions, its lines, and the index of the step after it."""
        first = self.plan[index]
        step: Any = first.step
        seat = self.scope.seat(step.whom.whose)
        scope, lines = self.scope, Lines()
        if step.whom.whose:
            scope = replace(scope, each="player" if first.spread else "none")
            if self._mentions_presser(index):
                scope.me = self.draft.names.give("presser")
                lines.append(f"let {scope.me} be player")
        form = self._form(scope, index)
        then = index + len(form)
        conditions = [] if first.spread else self.scope.conditions(first.conditions)
        if first.spread:
            move, then = self._all_at_once(scope, index, form)
        else:
            move = [asked.line for asked in form]
            for number, asked in enumerate(form, index):
                is_offered = number < len(self.first_form)
                answer = asked.answer
                if asked.possible and not is_offered:
                    answer = answer._replace(may_be_blank=True)
                old = steps.name_given(self.plan[number].step)
                self.answers.give(old, answer, not (conditions or seat.may_be_blank))
            # Questions in a row would be one move, and one without an answer would skip them all.
            if step.whom.whose or (self._asked_up_to == index and self.button.answers != "secret"):
                move = block(f"as {seat.formula}", move)
        self._asked_up_to = then
        move = block("secretly", move) if self.button.answers == "secret" else move
        return conditions, lines + self._undisturbed(index, move), then

    def _mentions_presser(self, index: int) -> bool:
        for planned in asked_together(self.plan, index):
            step: Any = with_fields(planned.step, whom=BLANK)
            if isinstance(step, steps.AskCard):
                step = with_fields(step, among=BLANK)
            if planned.spread == OTHERS or is_personal(step, self.draft.sheet):
                return True
        return False

    def _question(self, scope: Scope, planned: Planned) -> Question:
        old, is_own = steps.name_given(planned.step), bool(planned.spread)
        return question(scope, planned, self.answers.name_for(old, kind_of(planned.step), is_own))

    def _form(self, scope: Scope, index: int) -> list[Question]:
        """As many as are sure to be asked together."""
        group = asked_together(self.plan, index)
        form = [self._question(scope, group[0])]
        for number, planned in enumerate(group[1:], index + 1):
            asked = self._question(scope, planned)
            may_fail = (asked.possible or form[0].possible) and number >= len(self.first_form)
            if may_fail or planned.conditions != group[0].conditions:
                break
            form.append(asked)
        return form

    def _all_at_once(self, scope: Scope, index: int, form: Sequence[Question]) -> tuple[Lines, int]:
        first, then = self.plan[index], index + len(form)
        tests = replace(scope, each="it", it="player").conditions(first.conditions)
        tests = [f"it <> {scope.me}"] * (first.spread == OTHERS) + tests
        lines = [asked.line for asked in form]
        given = {
            steps.name_given(planned.step): asked.answer._replace(may_be_blank=True)
            if asked.possible
            else asked.answer
            for planned, asked in zip(self.plan[index:], form, strict=False)
        }
        if not tests and (following := self._sole_use(then, set(given))):
            others = {old: own for old, own in scope.own_answers.items() if old not in given}
            inside = replace(scope, answers=scope.answers | given, own_answers=others)
            lines, then = lines + lines_of(inside, following), then + 1
        else:
            for old, answer in given.items():
                if old in answers_in(self.plan[then:]):
                    is_sure = not (tests or any(asked.possible for asked in form))
                    lines += self.answers.keep_for("player", old, answer, is_sure)
        return block("all at once" + clause("where", tests), lines), then

    def _sole_use(self, index: int, names: set[str]) -> steps.Step | None:
        """The next step, if it alone uses each player's answers and can be done with them."""
        if index == len(self.plan) or self.button.answers == "secret":
            return None
        step, spread, conditions, _ = self.plan[index]
        is_plain = (
            isinstance(step, steps.Changes | steps.Move) and spread == EACH and not conditions
        )
        is_last = answers_in(step) & names and not answers_in(self.plan[index + 1 :]) & names
        return step if is_plain and is_last and not is_personal(step, self.draft.sheet) else None

    def _undisturbed(self, index: int, move: Lines) -> Lines:
        """Nothing was checked, and nobody else could press, while a button waited."""
        sheet = self.draft.sheet
        if self.button.runs == "anyone" or not self.moving.has_turns:
            return move
        is_unsettled = changes(planned.step for planned in self.plan[:index]) & self.moving.checked
        if not (is_unsettled or any(button.runs == "anyone" for button in sheet.buttons)):
            return move
        asking = self.draft.helper("asking", "flag")
        return [f"set {asking} to yes", *move, f"set {asking} to no"]
