"""Whole games on the flat state, with each decision drawn from all its complete answers."""

from collections.abc import Generator
from random import Random

from games.engine.bots.tally import Played
from games.sheet.machine.choices import any_of
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import TOO_LONG, Machine

MOST_DECISIONS = 20_000


def random_game(layout: Layout, rng: Random) -> Generator[None, None, Played]:
    """It yields before each decision, so that a caller can pause. Raises `SheetFault`."""
    machine, decisions = Machine(layout, rng), 0
    machine.start(layout.program.flow)
    while machine.outcome is None:
        if decisions == MOST_DECISIONS:
            machine.finish(TOO_LONG, ())
            continue
        yield
        choices = machine.choices
        if len(choices) > 1 and choices[0].player is not choices[-1].player:
            # Of those who answer all at once, the first answers first.
            choices = [c for c in choices if c.option.routine or c.player is choices[0].player]
        choice = any_of(choices, rng)
        machine.answer(choice, choice.sample(rng))
        decisions += 1
    ending, winners, _ = machine.outcome
    return Played(ending, [winner.index for winner in winners], decisions, machine.observations)
