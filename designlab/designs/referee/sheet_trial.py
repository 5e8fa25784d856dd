"""Trying a sheet out. Nothing is stored: the moves are played again on the sheet as it is now."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.referee.engine_input import design_of, plugin_of
from games.engine import TABLE, Action, Game, Plugin, Refused

USUAL_PLAYERS = 3
MOST_MOVES = 300


class Trial(Struct, frozen=True, array_like=True):
    seed: str
    players: int = USUAL_PLAYERS
    mode: str = ""
    # None follows whoever must act.
    viewer: int | None = None
    moves: tuple[tuple[int, str, dict[str, Any]], ...] = ()


class TrialTable:
    """Raises `Unplayable`. It stops at the first move that the sheet no longer allows."""

    def __init__(self, content: Content, trial: Trial) -> None:
        content = replace(content, referee="")
        self.plugin: Plugin = plugin_of(content)
        # With real dice it is the scorepad, with each roll typed in.
        self.modes = [mode for mode in self.plugin.modes if mode != "real"]
        players = min(self.plugin.players, key=lambda count: abs(count - trial.players))
        mode = trial.mode if trial.mode in self.modes else ""
        viewer = trial.viewer if trial.viewer in range(players) else None
        self.trial = replace(trial, players=players, mode=mode, viewer=viewer, moves=())
        self.mode = mode or self.modes[0]
        self.game = Game.start(self.plugin, self.mode, design_of(content), players, seed=trial.seed)
        try:
            for seat, verb, values in trial.moves:
                self.play(seat, verb, values)
        except Refused:
            pass

    @property
    def is_shared(self) -> bool:
        return self.plugin.modes[self.mode].shared

    @property
    def viewer(self) -> int:
        if self.is_shared:
            return TABLE
        return self.trial.viewer if self.trial.viewer is not None else [*self.game.awaited, 0][0]

    def play(self, seat: int, verb: str, values: dict[str, Any]) -> None:
        if len(self.trial.moves) >= MOST_MOVES:
            raise Refused(f"A try lasts {MOST_MOVES} moves. Start again, or start a real table.")
        window = next((o.window for o in self.game.offers(seat) if o.verb == verb), "")
        self.game.submit(seat, Action(verb, values, window))
        self.trial = replace(self.trial, moves=(*self.trial.moves, (seat, verb, values)))
