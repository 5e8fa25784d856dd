"""The machine on which a bot imagines games. It measures nothing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import Outcome
from games.sheet.machine.program import PLAYERS, Program
from games.sheet.machine.quick import QuickMachine
from games.sheet.machine.values import Amount, Card, Player

# An imagined table may be one that the sheet could never reach, and run away.
MOST_STEPS = 50_000


class Playout(QuickMachine):
    __slots__ = ("standing",)

    def __init__(self, layout: Layout, rng: Random) -> None:
        super().__init__(layout, rng)
        self.most_steps = MOST_STEPS
        # If the game ended with a ranking: each player's first figure, so that more is better.
        self.standing: dict[Player, Amount] = {}

    def observe(self, name: str, number: Amount, seat: int | None = None, per: int = 1) -> None:
        pass

    def end_round(self) -> None:
        pass

    def _note_use(self, card: Card, place: int) -> None:
        pass

    def rank(self, ending: str, signs: Sequence[int], figures: Sequence[Sequence[Amount]]) -> None:
        super().rank(ending, signs, figures)
        self.standing = {
            p: signs[0] * row[0] for p, row in zip(self.state[PLAYERS], figures, strict=True)
        }

    def finish(
        self, ending: str, winners: Sequence[Player], figures: Sequence[Amount | None] | None = None
    ) -> None:
        self.choices, self.outcome = [], Outcome(ending, winners, figures)


@lru_cache(maxsize=32)
def with_program(layout: Layout, program: Program) -> Layout:
    """The same items and places, for the other form of the same sheet's code."""
    return replace(layout, program=program)
