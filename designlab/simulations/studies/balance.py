"""A balance report's games, for one version's content."""

import time
from collections.abc import Callable

from designlab.designs.content import Content
from designlab.designs.referee.bot_plays import seat_bots
from designlab.designs.referee.engine_input import design_of, has_own_sheet
from designlab.errors import Refusal
from designlab.simulations.finding import bot_plugin, usual_players, why_no_bots
from designlab.simulations.studies.turns import Stints
from designlab.stats.balance import planning
from games.balance.arena import Arena, GameLog
from games.balance.coded_arena import CodedArena
from games.balance.evidence import Evidence, Example, merged
from games.balance.sheet_arena import SheetArena
from games.engine import EngineError


class Study:
    """Checked and ready to play, or else a `Refusal`."""

    def __init__(self, content: Content, players: int | None = None) -> None:
        if not (plugin := bot_plugin(content)):
            raise Refusal(f"Bots cannot play this version. {why_no_bots(content)}")
        self.content, self.plugin = content, plugin
        self.players = usual_players(plugin) if players is None else players
        seat_bots(content, self.players, 1, "random", {})

    def arena(self) -> Arena:
        design = design_of(self.content)
        if has_own_sheet(self.content):
            return SheetArena(design, self.players)
        return CodedArena(self.plugin, design, self.players)

    def bench(self, seed: str) -> "Bench":
        """No two benches of a report may have one seed, or their games would count twice."""
        return Bench(Stints(self.arena(), seed))

    def progress(self, evidence: Evidence) -> float:
        """From 0 to 1, which is done."""
        return planning.progress(evidence)

    def replay(self, example: Example) -> GameLog:
        try:
            return self.arena().replay(example)
        except EngineError as error:
            raise Refusal(f"That game cannot be replayed. {error}") from error


class Bench:
    """One worker's part. A game that is cut short by the clock goes on in a later call."""

    def __init__(self, stints: Stints) -> None:
        self._stints = stints

    def play(self, evidence: Evidence, seconds: float) -> Evidence:
        """Gives only what is new."""
        until = time.monotonic() + seconds
        return self.play_until(evidence, lambda known: False, lambda: time.monotonic() >= until)

    def play_until(
        self,
        evidence: Evidence,
        is_enough: Callable[[Evidence], bool],
        is_late: Callable[[], bool] = lambda: False,
    ) -> Evidence:
        known, new, began = merged(evidence), Evidence(), time.thread_time()
        while not is_enough(known):
            if not known.outline:
                more = self._stints.survey(is_late)
            elif trial := planning.next_trial(known.outline, known):
                more = self._stints.play(known.outline, trial, is_late)
            else:
                break
            known.add(more)
            new.add(more)
            if is_late():
                break
        new.cpu_milliseconds = round((time.thread_time() - began) * 1_000)
        return new
