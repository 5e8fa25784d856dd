"""The table as everyone knows it: after all that a sheet does before any chance or decision."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import NoReturn

from games.sheet.machine.answers import Answers
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import FLAGS, SECRETLY, Question
from games.sheet.machine.values import Card, Value


class _Over(Exception):
    pass


class _Opening(Machine):
    moves = 0

    def put(self, card: Card, place: int, under: bool = False) -> None:
        if self.stack[-1][FLAGS] & SECRETLY:
            raise _Over
        super().put(card, place, under)
        self.moves += 1

    def mix(self, place: int) -> NoReturn:
        raise _Over

    def throw(self, die: str, faces: Sequence[Value]) -> NoReturn:
        raise _Over

    def pick_among(self, question: Question, answers: Answers) -> NoReturn:
        raise _Over


@lru_cache(maxsize=32)
def opening_of(layout: Layout) -> tuple[dict[int, tuple[Card, ...]], int]:
    """The cards of each place, and how many moves of a card led there."""
    machine = _Opening(layout, Random(0))
    with suppress(_Over, SheetFault):
        machine.start(layout.program.flow)
    return {place: machine.state[place] for place in layout.places}, machine.moves
