"""A coded referee's games, played by its own bot and by the random one."""

from collections.abc import Generator, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from games.balance import topics
from games.balance.arena import MOVES_OF_A_GAME, MOVES_OF_A_STALL, GameLog, Scoresheet, Sticking
from games.balance.evidence import Example, Outline, Tally, Trial
from games.balance.replays import stopped
from games.engine import Action, Bot, Design, Game, Offer, Plugin, RefereeFault, Simulation, View
from games.engine.bots.seating import bot_class
from games.engine.bots.tally import CUT_OFF, Played
from games.engine.contract.fields import stored

WORK_OF_A_DECISION = 5
Moves = list[tuple[int, str, dict[str, Any], str]]


class CodedArena:
    def __init__(self, plugin: Plugin, design: Design, players: int) -> None:
        self.plugin, self.design, self.players = plugin, design, players
        # Only one game of a trial is under way at a time, so each trial needs one list of moves.
        self._tables: dict[Trial, tuple[Simulation, Moves]] = {}

    def survey(self) -> Generator[int, None, Outline]:
        plugin, referee = self.plugin, self.plugin.modes["digital"]
        yield 0
        is_together = self.players == 1 or any(map(referee.is_cooperative, plugin.endings))
        return Outline(
            self.players,
            tuple(plugin.players),
            is_together,
            sides=1 if is_together else self.players,
            has_trying_bot="default" in plugin.bots,
            endings=dict(plugin.endings),
        )

    def game(self, outline: Outline, trial: Trial, seed: str) -> Generator[int, None, Tally]:
        number, fault = Random(seed).getrandbits(48), ""
        played: Played | None = None
        moves: Moves = []
        try:
            simulation, moves = self._table(trial, outline.is_together)
            moves.clear()
            for played in simulation.playing(range(number, number + 1)):  # noqa: B007
                yield WORK_OF_A_DECISION
        except Exception as error:  # A plug-in's bug is a finding.
            fault = str(error.__cause__ or error) or "The referee has failed."
        is_endless = bool(played and played.ending in (CUT_OFF, *self.plugin.caps))
        most = MOVES_OF_A_STALL if played and played.ending == CUT_OFF else MOVES_OF_A_GAME
        kept = moves[:most] if played else moves
        apart = (number % trial.players,) if trial.setting == "skill" else ()
        answers = msgspec.json.encode(kept).decode()
        sheet = Scoresheet(
            outline, trial, Example(len(moves), trial.key, str(number), apart, answers)
        )
        if not played:
            sheet.unfinished(topics.FAULTED, Sticking(fault=fault))
        elif is_endless:
            sheet.unfinished(topics.ENDLESS, Sticking())
        else:
            winners = [seat for seat in played.winners if seat < trial.players]
            rounds = {
                name: n // per for name, n, _, per in played.measures if name == topics.ROUNDS
            }
            lengths = rounds | {topics.MOVES: played.decisions}
            sheet.ended(played.ending, winners, lengths, range(trial.players))
        return sheet.tally

    def replay(self, example: Example) -> GameLog:
        players, seed = Trial.of(example.trial).players, f"balance:{example.seed}"
        game = Game.start(self.plugin, "digital", self.design, players, seed=seed)
        try:
            for seat, verb, values, window in msgspec.json.decode(example.answers):
                game.submit(seat, Action(verb, values, window), by_bot=True)
        except RefereeFault as fault:
            return stopped(game, str(fault))
        return stopped(game)

    def _table(self, trial: Trial, is_together: bool) -> tuple[Simulation, Moves]:
        if trial not in self._tables:
            moves: Moves = []
            names = ("default", "random")
            bots = {name: _recording(bot_class(self.plugin, name), moves) for name in names}
            simulation = Simulation(
                replace(self.plugin, bots=bots),
                self.design,
                trial.players,
                "balance",
                "random" if trial.setting == "random" else "default",
                against="random" if trial.setting == "skill" and not is_together else "",
            )
            self._tables[trial] = simulation, moves
        return self._tables[trial]


def _recording(kind: type[Bot], moves: Moves) -> type[Bot]:
    def choose(bot: Bot, view: View, offers: Sequence[Offer]) -> Action | None:
        if action := kind.choose(bot, view, offers):
            moves.append((view.seat, action.verb, stored(action.values), action.window))
        return action

    return type(kind.__name__, (kind,), {"choose": choose})
