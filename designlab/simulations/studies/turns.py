"""Games of several trials under way at once, so that a slow one holds up no other."""

from collections.abc import Callable, Generator
from itertools import count

from games.balance.arena import Arena
from games.balance.evidence import Evidence, Outline, Tally, Trial

# Work after which the planner is asked again. It is some hundredths of a second.
STINT = 1_500


class Stints:
    def __init__(self, arena: Arena, seed: str) -> None:
        self._arena, self._seeds = arena, (f"{seed}:{number}" for number in count())
        self._survey: Generator[int, None, Outline] | None = None
        self._paused: dict[Trial, Generator[int, None, Tally]] = {}

    def survey(self, is_late: Callable[[], bool]) -> Evidence:
        """Without an outline if time ran out first."""
        self._survey = survey = self._survey or self._arena.survey()
        try:
            next(survey)
            while not is_late():
                next(survey)
        except StopIteration as end:
            self._survey = None
            return Evidence(end.value)
        return Evidence()

    def play(self, outline: Outline, trial: Trial, is_late: Callable[[], bool]) -> Evidence:
        tally = Tally()
        while not tally.work or (tally.work < STINT and not is_late()):
            if trial not in self._paused:
                self._paused[trial] = self._arena.game(outline, trial, next(self._seeds))
            try:
                tally.work += next(self._paused[trial])
            except StopIteration as end:
                del self._paused[trial]
                tally.add(end.value)
        return Evidence(outline, {trial.key: tally})
