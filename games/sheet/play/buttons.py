"""Offering a button, and running its steps. A question in the middle pauses them."""

from collections.abc import Sequence
from typing import Any

import msgspec

from games.engine import TABLE, Action, Field, Offer, Pick, Table, View, who
from games.sheet.data import steps
from games.sheet.data.parts import Button
from games.sheet.data.walking import refs_in
from games.sheet.play import flow
from games.sheet.play.effects import carry_out
from games.sheet.play.kit import Kit, Planned
from games.sheet.play.questions import (
    Question,
    answers_in,
    asked_together,
    fields_of,
    questions_of,
)
from games.sheet.play.scope import NOTHING, Hands, Scope, Value

PRESS, ANSWER = "press-", "answer"


def moment(view: View) -> str:
    """Two people who both end the turn mean the same turn."""
    return ".".join(str(view.get(name)) for name in ("round", "turns", "phase", "turn"))


class Pressable:
    def __init__(self, kit: Kit, button: Button) -> None:
        self.kit, self.button, self.plan = kit, button, kit.plans[button.key]
        self.is_anyones = button.runs == "anyone" or kit.sheet.play.turns == "none"
        # One device for everyone cannot know who is pressing.
        self.asks_who = kit.shared and self.is_anyones and button.key in kit.personal
        self.opening = self._opening()

    def offer(self, view: View) -> Offer | None:
        kit, button = self.kit, self.button
        if not flow.is_in_phase(kit, view, button):
            return None
        players = [s for s in self._players(view) if Scope(kit, view, s).holds(button.when)]
        if not players:
            return None
        questions = questions_of(Scope(kit, view, players[0]), self.opening)
        if not all(question.can_be_answered or question.optional for question in questions):
            return None
        fields: dict[str, Field] = {}
        if self.asks_who and view.rules.players > 1:
            fields["player"] = Pick(players, label="Who?", of="seat")
        return Offer(
            PRESS + button.key,
            button.name,
            fields | fields_of(_answerable(questions), view),
            optional=not kit.shared and view.seat not in view.awaited,
            window=str(view.get("round")) if self.is_anyones else moment(view),
        )

    def press(self, table: Table, seat: int, action: Action) -> None:
        player = action.values.get("player", table.get("turn") if seat == TABLE else seat)
        scope = Scope(self.kit, table, player)
        questions = _answerable(questions_of(scope, self.opening))
        scope.answers.update(answers_in(questions, action.values))
        table.add(f"presses.{self.button.key}")
        if table.logged:
            is_named = self.asks_who or not (self.kit.shared and self.is_anyones)
            told = self._told(scope, questions)
            table.say(
                f"{who(player)}: " * is_named + self.button.name + f"{told and f' ({told})'}."
            )
        self._run(scope, len(self.opening))

    def answer(self, table: Table, seat: int, action: Action) -> None:
        run, asked = table.get("run"), f"asked.{max(seat, 0)}"
        answers = {key: Value(*value) for key, value in run["answers"].items()}
        answers |= answers_in(read_questions(table.get(asked)), action.values)
        table.set(asked, None)
        table.set("run", run | {"answers": answers})
        if waiting_for(table):
            return
        scope = Scope(self.kit, table, run["player"], answers)
        if told := self._told(scope, read_questions(run["questions"])):
            table.say(f"{told}.")
        table.set("run", None)
        table.set("asking", "")
        self._run(scope, run["next"])

    def _players(self, view: View) -> list[int]:
        if self.kit.shared:
            return view.still_in if self.asks_who else [view.get("turn")]
        may_press = view.seat == view.get("turn") or (self.is_anyones and view.seat not in view.out)
        return [view.seat] if may_press else []

    def _opening(self) -> list[Planned]:
        """The first questions are part of the button's own form, if they can be put in advance."""
        opening = []
        for planned in asked_together(self.kit, self.plan, 0):
            step: Any = planned.step
            refs = [ref for ref in refs_in(step) if ref is not step.whom or ref.whose]
            needs_player = any(map(self.kit.is_personal, refs)) or getattr(step, "another", False)
            if (self.asks_who and needs_player) or (step.whom.whose and not self.kit.shared):
                break
            opening.append(planned)
        return opening

    def _run(self, scope: Hands, index: int) -> None:
        while index < len(self.plan) and not scope.table.finished:
            planned = self.plan[index]
            group = asked_together(self.kit, self.plan, index)
            index += len(group) or 1
            if group:
                if self._ask(scope, group, index):
                    return
            elif isinstance(planned.step, steps.MovesOn):
                _move_on(scope, planned)
            elif not carry_out(scope, planned):
                break
        flow.settle(scope)

    def _ask(self, scope: Hands, group: Sequence[Planned], then: int) -> bool:
        table, put = scope.table, questions_of(scope, group)
        scope.answers.update({question.key: NOTHING for question in put})
        if not (questions := _answerable(put)):
            return False
        # One device answers for everyone, and keeps its questions with the first seat.
        by_seat: dict[int, list[Question]] = {}
        for question in questions:
            by_seat.setdefault(0 if self.kit.shared else question.seat, []).append(question)
        for seat, own in by_seat.items():
            table.set(f"asked.{seat}", msgspec.to_builtins(own))
        table.set("asking", self.button.key)
        run = {"player": scope.player, "next": then, "answers": dict(scope.answers)}
        table.set("run", run | {"questions": msgspec.to_builtins(questions)})
        return True

    def _told(self, scope: Hands, questions: Sequence[Question]) -> str:
        if self.button.answers == "secret":
            return ""
        said = []
        for question in questions:
            answer = scope.answers[question.key]
            is_named = not self.kit.shared and question.key[0] != ":"
            if answer != NOTHING and not question.is_private(self.kit):
                label = f"{who(question.seat)}: " * is_named + question.label
                said.append(f"{label.replace(': ', '’s ', 1)}: {answer}")
        return "; ".join(said)


def read_questions(stored: Any) -> list[Question]:
    return msgspec.convert(stored or [], list[Question])


def waiting_for(table: Table) -> list[int]:
    return [seat for seat in range(table.rules.players) if table.get(f"asked.{seat}")]


def _answerable(questions: Sequence[Question]) -> list[Question]:
    return [question for question in questions if question.can_be_answered]


def _move_on(scope: Hands, planned: Planned) -> None:
    """Once, even if its condition holds for several players."""
    step = planned.step
    each = next((e for e in scope.spread(planned.spread) if e.holds(step.when)), None)
    if each is None:
        return
    flow.tidy(scope)
    if scope.table.finished:
        return
    if isinstance(step, steps.GiveTurn):
        if (seat := each.seat(step.player.whose)) is not None:
            flow.give_turn(scope, seat)
    else:
        moves = {steps.NextTurn: flow.next_turn, steps.NextPhase: flow.next_phase}
        moves.get(type(step), flow.next_round)(scope)
