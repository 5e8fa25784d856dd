"""Whole games played by bots through the same calls that a site makes."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from games.engine.contract.chance import ChanceNeeded, Seeded
from games.engine.contract.errors import EngineError
from games.engine.contract.fields import stored
from games.engine.contract.referee import Plugin, Referee
from games.engine.contract.rules import TABLE, WATCHER, Action, Design
from games.engine.contract.view import state_behind
from games.engine.state.game import Game, Json
from games.engine.state.table_state import State

MOST_MOVES = 20_000


class Nonconforming(AssertionError):
    pass


class Move(Struct, frozen=True):
    before: State
    seat: int
    action: Action


class Run(Struct, frozen=True):
    name: str
    game: Game
    referee: Referee
    # As they were handed over for storing, before any later move could tamper with them.
    header: Json
    entries: list[Json]
    moves: list[Move]

    def fail(self, problem: str) -> Nonconforming:
        return Nonconforming(f"{self.name}: {problem}")


def state_of(game: Game) -> State:
    return state_behind(game.view(WATCHER))


def play_out(
    plugin: Plugin,
    design: Design,
    mode: str,
    players: int,
    seed: str,
    bot: str = "random",
    before_move: Callable[[Run], None] | None = None,
) -> Run:
    """Play one game to its end. Typed chance is answered at random."""
    name = f"{plugin.title}, {mode}, {players} players, {bot} bots, seed {seed}"
    dice = Random(seed)
    try:
        game = _answering(dice, Game.start, plugin, mode, design, players, seed=seed)
        run = Run(name, game, plugin.modes[mode], game.header, game.entries(), [])
        seats = [TABLE] if run.referee.shared else range(game.rules.seats)
        while game.awaited:
            if len(game) > MOST_MOVES:
                raise run.fail(f"the game has not ended after {MOST_MOVES:,} moves.")
            if before_move:
                before_move(run)
            move = game.bot_move(dict.fromkeys(seats, bot))
            if move is None:
                raise run.fail(f"seats {game.awaited} are awaited, but no bot has a move.")
            before = state_of(game)
            entry = _answering(dice, game.submit, *move)
            run.entries.append(entry)
            run.moves.append(Move(before, move[0], Action(**entry["input"])))
    except EngineError as error:
        raise Nonconforming(f"{name}: the game stopped. {error}") from error
    return run


def _answering(dice: Random, call: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    answers: list[Any] = []
    while True:
        try:
            return call(*arguments, **named, answers=answers)
        except ChanceNeeded as asked:
            answers.append(stored(Seeded(str(dice.random())).value(0, asked.label, asked.field)))
