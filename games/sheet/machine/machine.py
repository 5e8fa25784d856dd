"""One game of a compiled sheet: it runs until a move waits, and takes the answers."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from games.sheet.machine.choices import Choice, any_of
from games.sheet.machine.faults import DEEPEST_DO, Fault
from games.sheet.machine.knowing import Knowing
from games.sheet.machine.layout import Layout
from games.sheet.machine.measures import measure_the_game, measure_the_round, scores_of
from games.sheet.machine.program import (
    AT,
    FLAGS,
    IN_RULE,
    PLAYER,
    PLAYERS,
    ROUND,
    ROUND_PLAYED,
    ROUNDS_BEGUN,
    ROUTINE,
    TURN,
    Block,
    Frame,
    Move,
    Option,
    Routine,
    Stop,
)
from games.sheet.machine.reader import FAULTS, code_in
from games.sheet.machine.values import Amount, Player, Value

# Keys of endings that no sheet names. Only the first can be made from a label.
FINISHED, RAN_OUT, TOO_LONG = "finished", "ran.out", "too.long"
ENDINGS = {
    FINISHED: "Finished",
    RAN_OUT: "The sheet came to its end",
    TOO_LONG: "Stopped: it went on too long",
}


class Outcome(NamedTuple):
    ending: str
    winners: Sequence[Player]
    # By seat.
    scores: Sequence[Amount | None] | None


class Machine(Knowing):
    """After a `SheetFault` it is of no more use: go back to a copy."""

    __slots__ = ("autoplay", "choices", "outcome")

    def __init__(self, layout: Layout, rng: Random) -> None:
        super().__init__(layout, layout.start.copy(), rng)
        # All that anyone may do now: those of the awaited players first, then `any time`.
        self.choices: list[Choice] = []
        self.outcome: Outcome | None = None
        # How many more decisions it makes by itself, each at random among all complete answers.
        self.autoplay = 0

    @property
    def player(self) -> Player:
        player: Player = self.stack[-1][PLAYER]
        return player

    @property
    def stop(self) -> Stop:
        """Where it waits."""
        return self.layout.program.stops[self.stack[-1][AT]]

    def start(self, routine: Routine) -> None:
        self.stack = [routine.frame(self.layout.everyone[0], 0)]
        self.run()

    def run(self) -> None:
        """Go on from the stack. At a move that has an answer, this only lists its choices."""
        state, stack = self.state, self.stack
        self.choices, self.steps_left = [], self.most_steps
        try:
            while not self.choices and self.outcome is None:
                frame = stack[-1]
                block = frame[AT]
                while block:
                    block = block(self, state, frame)
        except FAULTS as error:
            raise self.located(error) from error

    def answer(self, choice: Choice, values: Sequence[Value]) -> None:
        """Take a complete answer, which is not checked again, and run on."""
        self.forget_doubts()
        self.accept(choice.option, choice.player, values)
        self.run()

    def accept(self, option: Option, player: Player, values: Sequence[Value]) -> None:
        frame = self.stack[-1]
        move = self.layout.program.stops[frame[AT]].move
        assert move
        self.state[ROUND_PLAYED] = self.state[ROUNDS_BEGUN]
        if option.routine:
            frame[AT] = move.reach
            self.stack.append(frame := option.routine.frame(player, IN_RULE))
        elif move.all_in:
            frame[move.answers_slot] += ((player, move.options.index(option), tuple(values)),)
            return
        frame[AT] = self.take(option, frame, values)

    def take(self, option: Option, frame: Frame, values: Sequence[Value]) -> Block:
        """An answer takes effect, for the current player. The frame is the top one."""
        for question, value in zip(option.questions, values, strict=True):
            frame[question.slot] = value
        if option.measure:
            self.tally(option.measure)
        return option.block

    def reach_afresh(self) -> None:
        """Before `run`, so that `whenever` sees a change by hand. Answers that are in are kept."""
        frame, move = self.stack[-1], self.stop.move
        if move and not (move.all_in and frame[move.answers_slot]):
            frame[AT] = move.reach

    def offer(self, move: Move, frame: Frame) -> Block | None:
        frame[AT] = move.waiting
        if move.all_in:
            answered = [answer[0] for answer in frame[move.answers_slot]]
            for player in frame[move.asked_slot]:
                if player not in answered and not (self.autoplay and self.choices):
                    self._open(move.options, frame, player)
            if answered or not self.choices:
                return self._wait() if self.choices else move.all_in
        elif move.options:
            self._open(move.options, frame, frame[PLAYER])
            if not self.choices:
                return self._skip(move, frame)
        if (any_time := self.layout.program.any_time) and not frame[FLAGS] & IN_RULE:
            for player in self.state[PLAYERS]:
                for option in any_time:
                    assert option.routine
                    self._open([option], option.routine.frame(player, IN_RULE), player)
        return self._wait() if self.choices else move.reach

    def _wait(self) -> Block | None:
        if self.autoplay:
            choice = any_of(self.choices, self.rng)
            self.accept(choice.option, choice.player, choice.sample(self.rng))
            self.choices, self.steps_left = [], self.most_steps
            self.autoplay -= 1
        return None

    def play_at_random(self, decisions: int) -> int:
        """Up to so many decisions. Gives how many there were."""
        self.autoplay = decisions
        self.run()
        made, self.autoplay = decisions - self.autoplay, 0
        return made

    def take_own_answer(self, move: Move, frame: Frame) -> Block:
        """The current player's part of a move that was made all at once."""
        for player, index, values in frame[move.answers_slot]:
            if player is frame[PLAYER]:
                return self.take(move.options[index], frame, values)
        return self._skip(move, frame)

    def _open(self, options: Sequence[Option], frame: Frame, player: Player) -> None:
        state = self.state
        self.steps_left -= len(options)
        for option in options:
            if option.condition is None or option.condition(self, state, frame, player):
                choice = Choice(self, option, frame, player)
                if choice.size:
                    self.choices.append(choice)

    def _skip(self, move: Move, frame: Frame) -> Block:
        for question in () if move.is_choice else move.options[0].questions:
            frame[question.slot] = None
        return move.skipped

    def call(self, routine: Routine, flags: int, *arguments: Value) -> None:
        stack = self.stack
        stack.append(routine.frame(stack[-1][PLAYER], flags, *arguments))
        if self.steps_left < 0:
            self.spent()
        if (
            len(stack) > DEEPEST_DO
            and sum(f[ROUTINE].key[0] in ("to", "cell") for f in stack) > DEEPEST_DO
        ):
            raise Fault(f"“do” has gone {DEEPEST_DO} deep. Something here does itself for ever.")

    def call_cell(
        self, cells: Mapping[tuple[str, str], Routine], column: int, this: Value, that: Value
    ) -> None:
        if routine := code_in(cells, column, this):
            self.call(routine, self.stack[-1][FLAGS], this, that)

    def leave(self, what: Literal["turn", "round"], skip: int = 0) -> bool:
        """End the innermost one, if one is under way below the top `skip` frames."""
        stack, stops = self.stack, self.layout.program.stops
        for depth in reversed(range(len(stack) - skip)):
            stop = stops[stack[depth][AT]]
            if end := stop.turn_end if what == "turn" else stop.round_end:
                del stack[depth + 1 :]
                stack[depth][AT] = end
                return True
        return False

    def give_turn(self, player: Player | None, skip: int = 0) -> None:
        stack, stops = self.stack, self.layout.program.stops
        for frame in reversed(stack[: len(stack) - skip] if player else []):
            if slot := stops[frame[AT]].next_turn_slot:
                frame[slot] = player
                return

    def begin_turn(self) -> None:
        """The current player's. Code that is not compiled for a live table does this itself."""
        self.state[TURN] += 1

    def begin_round(self) -> None:
        self.state[ROUND] += 1
        self.state[ROUNDS_BEGUN] += 1

    def end_round(self) -> None:
        measure_the_round(self)

    def rank(self, ending: str, signs: Sequence[int], figures: Sequence[Sequence[Amount]]) -> None:
        """`figures` are those of `players`. A sign is 1 where the highest wins, else -1."""
        players = self.state[PLAYERS]
        keys = [[sign * each for sign, each in zip(signs, row, strict=True)] for row in figures]
        best = max(keys, default=None)
        winners = [player for player, key in zip(players, keys, strict=True) if key == best]
        firsts = {player: row[0] + 0 for player, row in zip(players, figures, strict=True)}
        self.finish(ending, winners, [firsts.get(player) for player in self.layout.everyone])

    def finish(
        self, ending: str, winners: Sequence[Player], figures: Sequence[Amount | None] | None = None
    ) -> None:
        measure_the_game(self, winners)
        self.choices, self.outcome = [], Outcome(ending, winners, scores_of(self) or figures)
