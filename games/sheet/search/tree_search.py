"""One decision. Its answers race on the same imagined tables, and the weaker half drop out in turn.

Below each answer grows a tree of what any player might do next, shared by all those tables.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import ceil, inf, log, log2, sqrt
from random import Random

from games.sheet.machine.choices import Choice, any_of
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.program import Option
from games.sheet.machine.reader import FAULTS
from games.sheet.machine.values import Card, Player
from games.sheet.search.candidates import Answer, key_of
from games.sheet.search.imagining import Imagination, StandIns
from games.sheet.search.judging import judge_of
from games.sheet.search.playouts import Playout

WIDEST_BRANCHING = 16
# A node's playouts before it chooses among its branches, which is dearer than playing at random.
VISITS_TO_BRANCH = 3
EXPLORATION = 0.6
# For each decision, so that a sure win is not put off for ever.
IMPATIENCE = 0.001
FAULT_WORTH = 0.2
# What an interruption must gain over keeping quiet.
WORTH_INTERRUPTING = 0.02


@dataclass(slots=True)
class Node:
    visits: int = 0
    # For the player who chose it.
    worth: float = 0.0
    offered: int = 1
    branches: dict[Hashable, "Node"] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Runner:
    # None lets an `any time` pass.
    answer: Answer | None
    node: Node = field(default_factory=Node)

    @property
    def mean(self) -> float:
        interrupts = self.answer and self.answer.choice.option.routine
        return self.node.worth / (self.node.visits or 1) - (WORTH_INTERRUPTING if interrupts else 0)


def best_answer(
    imagination: Imagination,
    answers: Sequence[Answer | None],
    effort: int,
    rng: Random,
    is_late: Callable[[], bool] = lambda: False,
) -> Answer | None:
    search, runners = _Search(imagination), [Runner(answer) for answer in answers]
    left, tables = effort, 0
    for heats_left in range(ceil(log2(len(runners))), 0, -1):
        for _ in range(max(1, left // heats_left // len(runners))):
            if tables and is_late():
                break
            search.race(runners, tables, rng)
            left, tables = left - len(runners), tables + 1
        runners = sorted(runners, key=lambda runner: -runner.mean)[: ceil(len(runners) / 2)]
    return runners[0].answer


def deadline(seconds: float | None) -> Callable[[], bool]:
    end = time.monotonic() + (inf if seconds is None else seconds)
    return lambda: time.monotonic() > end


def _face(card: Card) -> Hashable:
    return id(card.listed)


class _Search:
    def __init__(self, imagination: Imagination) -> None:
        self.imagination, self.seat = imagination, imagination.seat
        self.game, self.judge = Playout(imagination.layout, Random()), judge_of(imagination.layout)

    def race(self, runners: Sequence[Runner], number: int, rng: Random) -> None:
        """One playout each, on one table and with the same luck."""
        game, (state, stack) = self.game, self.imagination.table(number, rng)
        luck = rng.getrandbits(32)
        for runner in runners:
            game.rng.seed(luck)
            game.state, game.stack = state.copy(), [frame.copy() for frame in stack]
            game.outcome, game.standing, game.autoplay = None, {}, 0
            path = [(runner.node, self.seat)]
            try:
                self._begin(runner.answer)
                decisions = self._descend(path)
                if game.outcome is None:
                    decisions += game.play_at_random(self.judge.horizon)
                patience = 1 - IMPATIENCE * decisions
                worth = [0.5 + (each - 0.5) * patience for each in self.judge.worth(game)]
            except (SheetFault, *FAULTS):
                worth = [FAULT_WORTH] * len(game.layout.everyone)
            for node, player in path:
                node.visits, node.worth = node.visits + 1, node.worth + worth[player.index]

    def _begin(self, answer: Answer | None) -> None:
        game = self.game
        if answer:
            values = StandIns(self.imagination, game.state, game.rng).of(tuple(answer.values))
            game.accept(self._own_form(answer.choice.option), self.seat, values)
            return
        game.run()
        if others := [choice for choice in game.choices if choice.player is not self.seat]:
            choice = any_of(others, game.rng)
            game.accept(choice.option, choice.player, choice.sample(game.rng))

    def _own_form(self, option: Option) -> Option:
        real, game = self.imagination.real, self.game
        if option.routine:
            return game.layout.program.any_time[real.layout.program.any_time.index(option)]
        assert real.stop.move
        assert game.stop.move
        return game.stop.move.options[real.stop.move.options.index(option)]

    def _descend(self, path: list[tuple[Node, Player]]) -> int:
        game, node = self.game, path[0][0]
        while node.visits >= VISITS_TO_BRANCH:
            game.run()
            move = None if game.outcome else game.stop.move
            # Those who answer all at once must not answer what they have not seen.
            if not move or move.all_in or sum(c.size for c in game.choices) > WIDEST_BRANCHING:
                break
            node, answer = self._branch(node, game.choices)
            path.append((node, answer.choice.player))
            game.accept(answer.choice.option, answer.choice.player, answer.values)
        return len(path)

    def _branch(self, node: Node, choices: Sequence[Choice]) -> tuple[Node, Answer]:
        player = any_of(choices, self.game.rng).player
        answers = [Answer(c, v) for c in choices if c.player is player for v in c.every_answer()]
        self.game.rng.shuffle(answers)
        open_now = {key_of(answer, _face): answer for answer in answers}
        best, chosen = -1.0, (node, answers[0])
        for key, answer in open_now.items():
            branch = node.branches.get(key) or node.branches.setdefault(key, Node(offered=0))
            branch.offered += 1
            appeal = 10.0
            if branch.visits:
                appeal = branch.worth / branch.visits + EXPLORATION * sqrt(
                    log(branch.offered) / branch.visits
                )
            if appeal > best:
                best, chosen = appeal, (branch, answer)
        return chosen
