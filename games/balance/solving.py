"""Perfect play in a small game for two with no luck and no secrets.

Random playouts cannot see an edge that takes exact reckoning, as in Nim, though people soon do.
"""

from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple, NoReturn

from games.sheet.machine.choices import Choice
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.reader import FAULTS
from games.sheet.machine.values import Value
from games.sheet.search.candidates import Answer
from games.sheet.search.playouts import Playout, with_program

# Past any of these a game is left unsolved. They come to some tenths of a second.
MOST_MOVES, MOST_STEPS, DEEPEST = 8_000, 400_000, 150


class Position(NamedTuple):
    # The first seat's, with perfect play: 1 for a win, 0 for a draw and -1 for a loss.
    result: int
    # By the index of a choice and the values of an answer.
    next: dict[tuple[int, tuple[Value, ...]], "Position"]

    def perfected(
        self, answer: Answer, choices: Sequence[Choice], rng: Random
    ) -> tuple[Answer, "Position"]:
        """The answer, or a perfect one if it throws something away, and where that leads."""
        move = (choices.index(answer.choice), tuple(answer.values))
        best = [each for each, after in self.next.items() if after.result == self.result]
        index, values = move if move in best else rng.choice(best)
        return Answer(choices[index], values), self.next[index, values]


class _UnsolvedError(Exception):
    pass


class _NoLuck(Random):
    def random(self) -> NoReturn:
        raise _UnsolvedError

    def getrandbits(self, k: int, /) -> NoReturn:
        raise _UnsolvedError


def solved(layout: Layout) -> Position | None:
    """The first position. The sheet must do nothing `secretly`."""
    program = layout.program
    is_hidden = layout.cards or any(holding.is_secret for holding in program.holdings)
    if len(layout.everyone) != 2 or is_hidden or program.any_time:
        return None
    game = Playout(with_program(layout, program.quick()), _NoLuck())
    try:
        game.start(game.layout.program.flow)
        return _Solver(game).position(0)
    except (_UnsolvedError, SheetFault, *FAULTS):
        return None


class _Solver:
    def __init__(self, game: Playout) -> None:
        self.game, self.moves_left, self.steps_left = game, MOST_MOVES, MOST_STEPS
        self.known: dict[Hashable, Position] = {}

    def position(self, depth: int) -> Position:
        game = self.game
        if game.outcome:
            first, second = (player in game.outcome.winners for player in game.layout.everyone)
            return Position(first - second, {})
        key = (tuple(game.state), *map(tuple, game.stack))
        if key not in self.known:
            self.known[key] = self._explored(depth)
        return self.known[key]

    def _explored(self, depth: int) -> Position:
        game, choices = self.game, self.game.choices
        self.moves_left -= sum(choice.size for choice in choices)
        is_at_once = game.stop.move and game.stop.move.all_in
        if is_at_once or depth > DEEPEST or min(self.moves_left, self.steps_left) < 0:
            raise _UnsolvedError
        moves = [(n, tuple(values)) for n, c in enumerate(choices) for values in c.every_answer()]
        state, stack, after = game.state, game.stack, {}
        for index, values in moves:
            game.state, game.stack = state.copy(), [frame.copy() for frame in stack]
            game.outcome = None
            game.accept(choices[index].option, choices[index].player, values)
            game.run()
            self.steps_left -= game.most_steps - game.steps_left
            after[index, values] = self.position(depth + 1)
        best = min if choices[0].player.index else max
        return Position(best(each.result for each in after.values()), after)
