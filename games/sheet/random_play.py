"""Whole games on the flat state, with each decision drawn from all its complete answers."""

from collections.abc import Generator
from random import Random

from games.engine.bots.tally import Played
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import TOO_LONG
from games.sheet.machine.quick import QuickMachine

MOST_DECISIONS = 20_000
AT_A_STRETCH = 100


def random_game(layout: Layout, rng: Random) -> Generator[None, None, Played]:
    """It yields every few decisions, so that a caller can pause. Raises `SheetFault`."""
    machine, decisions = QuickMachine(layout, rng), 0
    machine.stack = [layout.program.flow.frame(layout.everyone[0], 0)]
    while machine.outcome is None:
        if decisions >= MOST_DECISIONS:
            machine.finish(TOO_LONG, ())
        else:
            yield
            decisions += machine.play_at_random(AT_A_STRETCH)
    ending, winners, _ = machine.outcome
    return Played(ending, [winner.index for winner in winners], decisions, machine.observations)
