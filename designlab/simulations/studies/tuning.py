"""Tune's games: one number of a version, turned until an aim is met."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.errors import Refusal
from designlab.simulations.studies.balance import Study
from designlab.simulations.studies.knobs import QUANTITY, Knob, knob_in, with_knob
from designlab.simulations.studies.turns import Stints
from designlab.stats.balance.tuning import Aim, Phase, TuningEvidence, ValueSearch, merged_tuning
from games.balance import topics
from games.balance.evidence import Evidence, Tally

LONGEST = 10_000
_KEPT = (topics.ENDING, topics.WON, topics.DECIDED, topics.SEAT, topics.TEAM, *topics.UNITS)


class Tuning:
    """Checked and ready to play, or else a `Refusal`."""

    def __init__(self, content: Content, knob: Knob, aim: Aim, players: int | None = None) -> None:
        self.content, self.aim, self.players = content, aim, Study(content, players).players
        if not (found := knob_in(content, knob.key)):
            raise Refusal(f"{knob.label} is not a number that the referee reads.")
        self.knob = found
        if aim.kind == "length" and not (aim.unit in topics.UNITS and 1 <= aim.target <= LONGEST):
            raise Refusal(f"A length is 1 to {LONGEST:,} rounds, turns or moves.")
        if aim.kind == "win_rate" and not 0 <= aim.target <= 1:
            raise Refusal("A win rate is 0% to 100%.")
        if aim.kind == "seats" and self.players == 1:
            raise Refusal("A game for one player has no seats to even.")

    def search(self, evidence: TuningEvidence) -> ValueSearch:
        return ValueSearch(self.aim, self.knob.value, self.knob.column == QUANTITY, evidence)

    def bench(self, seed: str) -> "TuningBench":
        """No two benches of a search may have one seed, or their games would count twice."""
        return TuningBench(self, seed)

    def progress(self, evidence: TuningEvidence) -> float:
        """From 0 to 1, which is done."""
        return self.search(evidence).progress()


class TuningBench:
    """One worker's part. A game that is cut short by the clock goes on in a later call."""

    def __init__(self, tuning: Tuning, seed: str) -> None:
        self._tuning, self._seed = tuning, seed
        self._stints: dict[tuple[Phase, str], Stints] = {}

    def play(self, evidence: TuningEvidence, seconds: float) -> TuningEvidence:
        """Gives only what is new."""
        until = time.monotonic() + seconds
        return self.play_until(evidence, lambda: time.monotonic() >= until)

    def play_until(self, evidence: TuningEvidence, is_late: Callable[[], bool]) -> TuningEvidence:
        known, new = merged_tuning(evidence), TuningEvidence()
        while coming := self._tuning.search(known).next_games():
            more = self._stint(known, *coming, is_late)
            known.add(more)
            new.add(more)
            if is_late():
                break
        return new

    def _stint(
        self, known: TuningEvidence, phase: Phase, value: str, is_late: Callable[[], bool]
    ) -> TuningEvidence:
        began, tuning = time.thread_time(), self._tuning
        if (phase, value) not in self._stints:
            try:
                study = Study(with_knob(tuning.content, tuning.knob, value), tuning.players)
            except Refusal as refusal:
                return TuningEvidence(refused={value: str(refusal)})
            self._stints[phase, value] = Stints(study.arena(), f"{self._seed}:{phase}:{value}")
        stints, outline = self._stints[phase, value], known.search.get(value, Evidence()).outline
        played = (
            stints.play(outline, outline.even(), is_late) if outline else stints.survey(is_late)
        )
        more = TuningEvidence()
        more.of(phase)[value] = Evidence(
            played.outline and replace(played.outline, subjects={}),
            {key: _slim(tally) for key, tally in played.tallies.items()},
            round((time.thread_time() - began) * 1_000),
        )
        return more


def _slim(tally: Tally) -> Tally:
    return Tally(tally.games, tally.work, {t: c for t, c in tally.counts.items() if t in _KEPT})
