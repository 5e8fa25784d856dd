"""A worker's bots, which play each simulation, report and tune in turn, a second at a time."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db import Error

from designlab.designs.binning import outside_bin
from designlab.simulations import chunks
from designlab.simulations.balance_turns import BalanceTurns
from designlab.simulations.models import RUNNING, Chunk, Simulation
from games import engine
from games.engine.bots.tally import Played, tally_of

TURN_SECONDS = 1


class _Waiting(NamedTuple):
    id: int
    game_id: int
    is_sample: bool
    experiment_id: int | None = None
    is_balance: bool = False

    @property
    def sharers(self) -> tuple[str, str]:
        """Games share the time, and each one's requests share its part. A sweep is one request."""
        lone = f"{'balance' if self.is_balance else 'lone'} {self.id}"
        request = f"experiment {self.experiment_id}" if self.experiment_id else lone
        return f"game {self.game_id}", request

    @property
    def is_unasked(self) -> bool:
        """A sample's report is played only for someone who is looking at it."""
        return self.is_sample and not self.is_balance


class _InHand(NamedTuple):
    chunk: Chunk
    # Paused where the last turn ended, which is usually in the middle of a game.
    playing: Iterator[Played | None]


class BotTurns:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._in_hand: dict[int, _InHand] = {}
        # For all of a simulation's chunks, as referees and bots remember things by its `Rules`.
        self._prepared: dict[int, engine.Simulation] = {}
        self._balance = BalanceTurns(TURN_SECONDS)
        self._turns = 0
        self._last_turns: dict[str, int] = {}

    def take_turn(self) -> bool:
        """False if there was nothing to play."""
        for waiting in self._in_order():
            play = self._balance.play if waiting.is_balance else self._play
            if play(waiting.id):
                self._turns += 1
                self._last_turns |= dict.fromkeys(waiting.sharers, self._turns)
                return True
        return False

    def _in_order(self) -> list[_Waiting]:
        """Whoever has waited longest. Samples come last, their simulations one after the other."""
        running = Simulation.objects.filter(RUNNING, outside_bin(Simulation, across_games=True))
        rows = running.values_list("pk", "version__game", "version__game__is_sample", "experiment")
        found = [_Waiting(*row) for row in rows]
        self._in_hand = {one.id: self._in_hand[one.id] for one in found if one.id in self._in_hand}
        self._prepared = {o.id: self._prepared[o.id] for o in found if o.id in self._prepared}
        found += [_Waiting(*row, is_balance=True) for row in self._balance.waiting()]
        self._last_turns = {s: self._last_turns.get(s, 0) for one in found for s in one.sharers}

        def place(one: _Waiting) -> tuple[bool, bool, list[int], int]:
            turns = [] if one.is_unasked else [self._last_turns[each] for each in one.sharers]
            return one.is_sample, one.is_unasked, turns, one.id

        return sorted(found, key=place)

    def _play(self, simulation_id: int) -> bool:
        until, has_played = self._clock() + TURN_SECONDS, False
        try:
            while in_hand := self._take_up(simulation_id):
                self._play_chunk(in_hand, until)
                has_played = True
                if self._clock() >= until:
                    break
            chunks.sum_up_if_played(simulation_id)
        except Error:
            raise
        except Exception as error:  # A plug-in's bug ends its simulation, and the page says why.
            chunks.end_simulation(simulation_id, error=str(error) or type(error).__name__)
            return True
        return has_played

    def _take_up(self, simulation_id: int) -> _InHand | None:
        in_hand = self._in_hand.pop(simulation_id, None)
        if in_hand and chunks.hold_again(in_hand.chunk):
            return in_hand
        chunk = chunks.hold_free_chunk(simulation_id)
        if not chunk or not (simulation := Simulation.objects.filter(pk=simulation_id).first()):
            return None
        if simulation_id not in self._prepared:
            self._prepared[simulation_id] = chunks.prepared(simulation)
        games = range(chunk.next_game, chunk.end_game)
        return _InHand(chunk, self._prepared[simulation_id].playing(games))

    def _play_chunk(self, in_hand: _InHand, until: float) -> None:
        chunk, began, games = in_hand.chunk, time.thread_time(), []
        for game in in_hand.playing:
            if game:
                games.append(game)
            if self._clock() >= until:
                break
        tally = tally_of(games, chunks.tally_in(chunk))
        tally.cpu_seconds += time.thread_time() - began
        if chunks.add_games(chunk, len(games), tally) and chunk.next_game < chunk.end_game:
            self._in_hand[chunk.simulation_id] = in_hand
