"""A worker's turns at reports and tunes.

Each worker plays games of its own seeds and adds them to the stored evidence. Nothing is held, so
one that is killed loses only the turn that it was in.
"""

from collections.abc import Callable
from secrets import token_hex
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db import Error

from designlab.simulations.balance_reports import evidence_in
from designlab.simulations.balance_runs import State, runs_to_play
from designlab.simulations.models import BalanceRun
from designlab.simulations.studies.balance import Study
from designlab.simulations.tunes import tuning_evidence_in, tuning_of
from designlab.stats.balance.tuning import merged_tuning
from games.balance.evidence import Evidence, merged

E = TypeVar("E")


class _Work(NamedTuple, Generic[E]):
    read: Callable[[BalanceRun], E]
    # It holds games that were paused at the end of the last turn.
    play: Callable[[E, float], E]
    merge: Callable[[E, E], E]
    progress: Callable[[E], float]


class BalanceTurns:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._in_hand: dict[int, _Work[Any]] = {}

    def waiting(self) -> list[tuple[int, int, bool]]:
        """Each one's id, its game's, and whether that is a sample."""
        rows = list(runs_to_play().values_list("pk", "version__game", "version__game__is_sample"))
        self._in_hand = {pk: self._in_hand[pk] for pk, _, _ in rows if pk in self._in_hand}
        return rows

    def play(self, run_id: int) -> bool:
        playing = BalanceRun.objects.filter(pk=run_id, state=State.PLAYING).defer("snapshot")
        if not (run := playing.first()):
            return False
        try:
            if run_id not in self._in_hand:
                self._in_hand[run_id] = _work_on(run)
            work = self._in_hand[run_id]
            more = work.play(work.read(run), self._seconds)
            while (run := playing.first()) and not _added(run, work, more):
                pass
        except Error:
            raise
        except Exception as error:  # A plug-in's bug ends its report, and the page says why.
            playing.update(state=State.FAILED, error=str(error) or type(error).__name__)
        return True


def _work_on(run: BalanceRun) -> _Work[Any]:
    seed = token_hex(8)
    if run.knob:
        tuning = tuning_of(run)
        return _Work(tuning_evidence_in, tuning.bench(seed).play, merged_tuning, tuning.progress)
    study = Study(run.content, run.players)
    return _Work(evidence_in, study.bench(seed).play, _keeping_examples, study.progress)


def _added(run: BalanceRun, work: _Work[E], more: E) -> bool:
    """False if another worker has added to it since it was read."""
    evidence = work.merge(work.read(run), more)
    progress = work.progress(evidence)
    as_read = BalanceRun.objects.filter(pk=run.pk, turns=run.turns, state=State.PLAYING)
    return bool(
        as_read.update(
            evidence=msgspec.json.encode(evidence).decode(),
            turns=run.turns + 1,
            progress=progress,
            state=State.DONE if progress >= 1 else State.PLAYING,
        )
    )


def _keeping_examples(stored: Evidence, more: Evidence) -> Evidence:
    """Someone may be half way through replaying one, so a shorter game does not replace it."""
    whole = merged(stored, more)
    for key, tally in stored.tallies.items():
        whole.tallies[key].examples.update(tally.examples)
    return whole
