"""One button's steps as a block."""

from collections.abc import Sequence
from dataclasses import replace

from games.sheet.first_format import steps
from games.sheet.first_format.answers import Answers
from games.sheet.first_format.asking import Asking
from games.sheet.first_format.effects import effect
from games.sheet.first_format.lines import UNFINISHED, Conditions, Lines, block, guarded, none_of
from games.sheet.first_format.moving import Moving
from games.sheet.first_format.parts import Button
from games.sheet.first_format.reach import (
    ROUND,
    Planned,
    answers_in,
    are_exclusive,
    changes,
    opposite,
    plan_of,
    reads,
)
from games.sheet.first_format.scope import Scope
from games.sheet.language.printer import quoted

# With more, nesting what follows each would go too deep.
MOST_NESTED_STOPS = 4
_MOVES: dict[type, str] = {
    steps.NextTurn: "go to the next turn",
    steps.NextPhase: "go to the next phase",
    steps.NextRound: "end the round",
    steps.GiveTurn: "give the turn",
}


def steps_left_over(moving: Moving, button: Button, index: int) -> list[Planned]:
    """The steps that could still run after the one that moves the game on."""
    plan = list(plan_of(button))
    known = [] if plan[index].spread else plan[index].conditions
    known = [test for test in known if not reads(test) & moving.disturbed]
    left: list[Planned] = []
    for later in plan[index + 1 :]:
        if are_exclusive(known, later.conditions):
            continue
        if isinstance(later.step, steps.Stop) and set(later.conditions) <= set(known):
            break
        left.append(later)
        changed = changes([later.step]) | {f":{steps.name_given(later.step)}"}
        known = [test for test in known if not reads(test) & changed]
    return left


def can_come_first(moving: Moving, step: steps.Step, left: Sequence[Planned]) -> bool:
    """Whether doing those steps before the game moves on comes to the same."""
    later = [planned.step for planned in left]
    is_plain = all(isinstance(s, steps.Changes | steps.Say | steps.Measure) for s in later)
    may_end_round = not isinstance(step, steps.GiveTurn | steps.NextTurn) or (
        isinstance(step, steps.NextTurn) and moving.sheet.play.turns == "rounds"
    )
    finishes = any(isinstance(s, steps.Finish) for b in moving.between for s in b.steps)
    is_seen = changes(later) & (reads(moving.between) | moving.checked)
    is_disturbed = reads(later) & moving.disturbed - {ROUND}
    may_finish = finishes or moving.changed_between & moving.checked
    is_safe = is_plain and moving.ends_the_turn(step)
    return is_safe and not (may_end_round or is_seen or is_disturbed or may_finish)


def is_carried_over(moving: Moving, button: Button, index: int) -> bool:
    """Whether steps after this one must wait until the next turn has begun."""
    step = button.steps[index]
    if not (button.is_pressed and isinstance(step, steps.MovesOn)):
        return False
    stays = not moving.has_turns and isinstance(step, steps.NextTurn | steps.GiveTurn)
    left = steps_left_over(moving, button, index)
    return bool(left) and not stays and not can_come_first(moving, step, left)


class Body:
    def __init__(self, moving: Moving, button: Button, carried: Lines) -> None:
        """Lines that carry on with steps left over are added to `carried`."""
        self.moving, self.draft, self.button, self._carried = moving, moving.draft, button, carried
        self.plan = list(plan_of(button))
        is_first = button.runs == "setup" or not moving.has_rounds
        self.scope = Scope(self.draft, round="1" if is_first else "round")
        self.answers = Answers(self.scope)
        self.asking = Asking(moving, button, self.answers)
        stops = sum(isinstance(step, steps.Stop) for step in button.steps)
        self._is_flat = stops > MOST_NESTED_STOPS

    def lines(self, is_in_flow: bool, opens: bool) -> Lines:
        """If it `opens`, its first questions are part of the option's own move."""
        opening = self.asking.opening() if opens else []
        rest = self._whole(len(opening)) if self.plan else [f"do {UNFINISHED}"]
        return [*opening, *self.answers.clearing(is_in_flow), *rest]

    def _whole(self, start: int) -> Lines:
        lines = self._from(start)
        return block("repeat 1 times", lines) if self._is_flat else lines

    def _from(self, index: int) -> Lines:
        lines: Lines = []
        # Steps in a row under the same conditions share one `if`.
        shared: Conditions = []
        run: Lines = []
        while index < len(self.plan):
            planned, start = self.plan[index], index
            step, is_last, after = planned.step, False, Lines()
            tests = () if planned.spread else planned.conditions
            conditions: Conditions = self.scope.conditions(tests)
            index += 1
            if isinstance(step, steps.Ask):
                conditions, own, index = self.asking.ask(start)
            elif isinstance(step, steps.Stop):
                return [*lines, *guarded(shared, run), *self._stop(planned, index)]
            elif isinstance(step, steps.MovesOn):
                conditions, own, after, is_last = self._move_on(start)
            else:
                own = effect(self.answers, planned, self.asking.is_needed(start))
            if conditions != shared:
                lines, run = lines + guarded(shared, run), []
            shared, run = conditions, run + own
            given = {f":{steps.name_given(each.step)}" for each in self.plan[start:index]}
            changed = changes(each.step for each in self.plan[start:index]) | given
            if isinstance(step, steps.MovesOn) or changed & reads(planned.conditions):
                lines, shared, run = lines + guarded(shared, run) + after, [], []
            if is_last:
                break
        return lines + guarded(shared, run)

    def _when(self, planned: Planned) -> list[str]:
        """For a step that is done once, even if its conditions hold for several players."""
        if planned.spread:
            return [f"any({self.scope.those(planned.spread, planned.conditions)})"]
        return self.scope.conditions(planned.conditions)

    def _stop(self, planned: Planned, then: int) -> Lines:
        conditions, before = self._when(planned), self.plan[then - 2] if then > 1 else None
        if not conditions:
            return guarded(["no"], self._from(then))
        is_alike = before and (before.conditions, before.spread) == (planned.conditions, "")
        if before and is_alike and isinstance(before.step, steps.NextTurn | steps.NextRound):
            is_gone = self.moving.ends_the_turn(before.step)
            if is_gone and not is_carried_over(self.moving, self.button, then - 2):
                return self._from(then)
        if self._is_flat:
            return [*guarded(conditions, ["stop repeating"]), *self._from(then)]
        unless = [none_of([conditions])]
        if len(planned.conditions) == 1 and not planned.spread:
            unless = self.scope.conditions([opposite(planned.conditions[0])])
        return guarded(unless, self._from(then))

    def _move_on(self, index: int) -> tuple[Conditions, Lines, Lines, bool]:
        """Its conditions, its lines, any that follow them, and whether those are the last."""
        moving, planned = self.moving, self.plan[index]
        step, conditions, lines = planned.step, self._when(planned), Lines()
        if not self.button.is_pressed:
            # This was a mistake, and it could lead back to itself.
            return conditions, [f"do [{_MOVES[type(step)]}]"], [], False
        if isinstance(step, steps.GiveTurn):
            each = f"first({self.scope.those(planned.spread, planned.conditions)})"
            seat = replace(self.scope, each=each).seat(step.player.whose)
            conditions += [f"{seat.formula} is not empty"] * seat.may_be_blank
            lines, leaving = moving.give_turn(seat.formula), ["end turn"] * moving.has_turns
        elif isinstance(step, steps.NextTurn):
            leaving = moving.next_turn()
        else:
            leaving = (
                moving.next_phase() if isinstance(step, steps.NextPhase) else moving.next_round()
            )
        is_last = not conditions and moving.ends_the_turn(step)
        if is_carried_over(moving, self.button, index):
            keeping, noting, rest = self._carry(index + 1)
            if not moving.ends_the_turn(step):
                leaving = [*leaving, f"set {self.draft.helper('unfinished')} to none"]
            lines = [*keeping, *noting, *lines, *leaving]
            return conditions, lines, [] if is_last else [*keeping, *rest], True
        if moving.ends_the_turn(step) and (left := steps_left_over(moving, self.button, index)):
            lines += moving.check()
            for later in left:
                own = [] if later.spread else self.scope.conditions(later.conditions)
                lines += guarded(own, effect(self.answers, later, False))
        return conditions, [*lines, *leaving], [], is_last

    def _carry(self, then: int) -> tuple[Lines, Lines, Lines]:
        """Lines that keep the answers, that note what is left, and that do it."""
        draft = self.draft
        names = self.answers.given_for(sorted(answers_in(self.plan[then:])))
        notes = {name: draft.helper(f"{name.strip('[]')} carried over") for name in names}
        taking = [f"let {name} be {note}" for name, note in notes.items()]
        wanted, key = f"rest of {self.button.name}", f"{self.button.key}:{then}"
        rest = draft.routine(wanted, lambda: taking + self._whole(then), key)
        mark = quoted(draft.helpers[f"to:{key}"])
        self._carried += guarded([f"{draft.names.give('left over')} = {mark}"], rest)
        noting = [
            f"set {draft.helper('unfinished')} to {mark}",
            f"set {draft.helper('unfinished by')} to player",
        ]
        return [f"set {note} to {name}" for name, note in notes.items()], noting, rest


def ends_its_turn(moving: Moving, button: Button) -> bool:
    """Whether every press does."""
    for planned in plan_of(button):
        if isinstance(planned.step, steps.Stop):
            break
        is_sure = not (
            planned.conditions or planned.spread or isinstance(planned.step, steps.GiveTurn)
        )
        if (
            is_sure
            and isinstance(planned.step, steps.MovesOn)
            and moving.ends_the_turn(planned.step)
        ):
            return True
    return False
