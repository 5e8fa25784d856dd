"""The buttons that are pressed, as options."""

from collections.abc import Iterator
from itertools import combinations

from games.sheet.first_format import people, steps
from games.sheet.first_format.buttons import Body
from games.sheet.first_format.lines import Conditions, Lines, block, clause, label, none_of
from games.sheet.first_format.moving import Moving
from games.sheet.first_format.parts import Button
from games.sheet.first_format.reach import are_exclusive, are_opposite


class Options:
    def __init__(self, moving: Moving, carried: Lines, has_bots: bool) -> None:
        self.moving, self.draft, self.has_bots = moving, moving.draft, has_bots
        self.sheet = sheet = moving.sheet
        pressed = [Body(moving, button, carried) for button in sheet.buttons if button.is_pressed]
        self.of_turn = [b for b in pressed if b.button.runs == "turn" and moving.has_turns]
        self.of_anyone = [body for body in pressed if body not in self.of_turn]
        self.passes_turns = moving.has_turns and moving.moves <= {steps.NextRound}
        is_automatic = moving.phases_divide_rounds and sheet.play.turns == "rounds"
        self.passes_phases = bool(sheet.phases) and steps.NextPhase not in moving.moves
        self.passes_phases &= not is_automatic
        self.passes_rounds = people.ends_rounds_by_hand(moving)

    def in_turn(self) -> Lines:
        lines = [line for body in self.of_turn for line in self._option("", body)]
        for title, conditions, passing in self._passes(self.of_turn):
            lines += block(
                label(self.draft.options.add_new(title)) + clause("if", conditions), passing
            )
        return lines

    def any_time(self) -> Iterator[Lines]:
        """Call it after `in_turn`."""
        for body in self.of_anyone:
            yield self._option("any time ", body)
        passes = () if self.moving.has_turns else self._passes(self.of_anyone)
        for title, lines in (*people.tools(self.draft), *((t, ls) for t, _, ls in passes)):
            yield block(f"any time {label(self.draft.options.add_new(title))}", lines)

    def _passes(self, bodies: list[Body]) -> Iterator[tuple[str, Conditions, Lines]]:
        """Where no step moves the game on, or no button can be pressed, a player does."""
        moving, stuck = self.moving, self._stuck(bodies)
        in_turns = self.sheet.phases and not moving.phases_divide_rounds
        if self.passes_phases or (in_turns and stuck is not None):
            yield "Next phase", [] if self.passes_phases else stuck or [], moving.next_phase()
        if self.passes_turns or (moving.has_turns and stuck is not None):
            yield "End the turn", [] if self.passes_turns else stuck or [], moving.next_turn()
        if self.passes_rounds or (not moving.has_turns and stuck is not None):
            yield "End the round", [], moving.next_round()

    def _stuck(self, bodies: list[Body]) -> Conditions | None:
        """When none of them can be pressed. None if one always can."""
        ways = [[*self._when(body), *body.asking.possible()] for body in bodies]
        plain = [body.button for body in bodies if not body.asking.possible()]
        phases = {phase.key for phase in self.sheet.phases} or {""}
        if all(_is_covered([b for b in plain if b.phase.of in ("", phase)]) for phase in phases):
            return None
        return [none_of(ways)] if ways else []

    def _when(self, body: Body) -> list[str]:
        return [*self.moving.in_phase(body.button), *body.scope.conditions(body.button.when)]

    def _option(self, prefix: str, body: Body) -> Lines:
        moving, button, conditions = self.moving, body.button, self._when(body)
        is_split = self.has_bots and not prefix and self._has_rivals(button)
        opens = body.asking.can_open and not is_split
        if not opens:
            conditions += body.asking.possible()
        if opens or prefix or not body.asking.first_form:
            lines = body.lines(is_in_flow=not prefix, opens=opens)
        else:
            # Bots chose a button and then its answers. In one move, many would outweigh few.
            lines = self.draft.routine(button.name, lambda: body.lines(False, False), button.key)
        if prefix and moving.has_turns:
            if "asking" in self.draft.helpers:
                conditions.append(f"not {self.draft.helper('asking')}")
            if moving.knocks_out:
                [passing] = moving.next_turn()
                lines = [*lines, *moving.check(), f"{passing} if {moving.active} not in players"]
        heading = prefix + label(self.draft.titles[button.key]) + clause("if", conditions)
        return block(heading, lines or ['say "Nothing happens."'])

    def _has_rivals(self, button: Button) -> bool:
        """Whether anything else may be on offer beside it."""
        others = [b.button for b in (*self.of_turn, *self.of_anyone) if b.button is not button]
        return (
            self.passes_turns
            or self.passes_phases
            or not all(_are_apart(button, other) for other in others)
        )


def _are_apart(one: Button, other: Button) -> bool:
    phases = {one.phase.of, other.phase.of} - {""}
    return len(phases) == 2 or are_exclusive(one.when, other.when)


def _is_covered(buttons: list[Button]) -> bool:
    single = [button.when[0] for button in buttons if len(button.when) == 1]
    is_split = any(are_opposite(*pair) for pair in combinations(single, 2))
    return is_split or any(not button.when for button in buttons)
