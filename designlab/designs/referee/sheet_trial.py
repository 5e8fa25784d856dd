"""Trying a sheet out. Nothing is stored: the moves are played again on the sheet as it is now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.referee.engine_input import design_of, plugin_of
from designlab.designs.referee.sheet_editing import checked_sheet
from designlab.designs.referee.trial_memory import recall, remember
from games.engine import TABLE, Action, ChanceNeeded, Game, Plugin, RefereeFault, Refused
from games.engine.contract.fields import stored
from games.sheet.language.tree import Declaration

USUAL_PLAYERS = 3
# Bots may make dozens of moves while the designer waits.
BOT_SECONDS = 0.02
TOO_LONG = f"A try lasts {limits.TRIED_MOVES} moves. Restart, or start a real table."

# What the real dice and cards showed.
Answers = tuple[list[str], ...]


class Move(Struct, frozen=True, array_like=True, omit_defaults=True):
    seat: int
    verb: str
    values: dict[str, Any] = {}
    by_bot: bool = False
    answers: Answers = ()
    # It was sent in one form with the move before it.
    is_joined: bool = False


class Trial(Struct, frozen=True, array_like=True):
    seed: str
    players: int = USUAL_PLAYERS
    mode: str = ""
    # None follows whoever must act.
    viewer: int | None = None
    has_bots: bool = False
    shows_hidden: bool = False
    setup_answers: Answers = ()
    moves: tuple[Move, ...] = ()


class TrialTable:
    """Raises `Unplayable`. It stops at the first move that the sheet no longer allows.

    A move that fails, or that waits for real dice, stays in the trial as its last. So it is made
    as soon as the line is mended or the dice are typed in.
    """

    def __init__(self, content: Content, trial: Trial) -> None:
        content = replace(content, referee="")
        self.plugin: Plugin = plugin_of(content)
        players = min(self.plugin.players, key=lambda count: abs(count - trial.players))
        self.mode = trial.mode if trial.mode in self.plugin.modes else self._usual_mode(content)
        self.referee = self.plugin.modes[self.mode]
        viewer = trial.viewer if trial.viewer in range(players) else None
        self.trial = replace(trial, players=players, viewer=viewer, moves=())
        self._design = design_of(content)
        self.game: Game | None = None
        self.stop: RefereeFault | ChanceNeeded | None = None
        self._is_last_unmade = False
        # How many of the designer's own moves no longer apply.
        self.dropped = 0
        try:
            game, made = recall(self._start, trial.moves)
            self.game = game or self._started()
            self.trial = replace(self.trial, moves=trial.moves[:made])
            with suppress(Refused):
                for move in trial.moves[made:]:
                    self._make(self.game, move)
            self.dropped = sum(not move.by_bot for move in trial.moves[len(self.trial.moves) :])
            self._let_bots_play(self.game)
            remember(self._start, self.trial.moves, self.game)
        except (RefereeFault, ChanceNeeded) as stop:
            self.stop = stop

    @property
    def is_shared(self) -> bool:
        return self.referee.shared

    @property
    def can_have_bots(self) -> bool:
        needs_people = getattr(self.referee, "needs_people", False)
        return (
            bool(self.plugin.bots)
            and self.trial.players > 1
            and not (self.is_shared or needs_people)
        )

    @property
    def bots(self) -> list[int]:
        if not (self.trial.has_bots and self.can_have_bots):
            return []
        return [seat for seat in range(self.trial.players) if seat != (self.trial.viewer or 0)]

    @property
    def viewer(self) -> int:
        if self.is_shared:
            return TABLE
        if self.trial.viewer is not None or self.bots:
            return self.trial.viewer or 0
        return next((seat for seat in self.game.awaited if seat >= 0), 0) if self.game else 0

    @property
    def is_full(self) -> bool:
        return len(self.trial.moves) >= limits.TRIED_MOVES

    @property
    def may_undo(self) -> bool:
        return self.undone() != self.trial

    def with_moves(self, actions: Sequence[Action]) -> Trial:
        """Raises `Refused`. The table is of no use afterwards."""
        if self.game is None:
            raise Refused("The game has not begun.")
        if not actions:
            raise Refused("Type at least one player’s numbers.")
        # A move made instead of one that failed takes its place.
        if self._is_last_unmade:
            self.trial = replace(self.trial, moves=self.trial.moves[:-1])
        with suppress(RefereeFault, ChanceNeeded):
            for place, action in enumerate(actions):
                if place and self.game.result:
                    break
                move = Move(self.viewer, action.verb, action.values, is_joined=place > 0)
                self._make(self.game, move, action.window)
        return self.trial

    def with_answer(self, answer: list[str]) -> Trial:
        """Raises `Refused`."""
        if not isinstance(self.stop, ChanceNeeded):
            raise Refused("Too late: the game has moved on.")
        self.stop.field.read(answer)
        trial = self.trial
        if self.game is None:
            return replace(trial, setup_answers=(*trial.setup_answers, answer))
        *earlier, last = trial.moves
        return replace(trial, moves=(*earlier, replace(last, answers=(*last.answers, answer))))

    def undone(self) -> Trial:
        """Without the last thing that the designer did, and the bots' moves since."""
        trial = self.trial
        own = [
            place
            for place, move in enumerate(trial.moves)
            if not (move.is_joined or move.seat in self.bots)
        ]
        if own:
            return replace(trial, moves=trial.moves[: own[-1]])
        return replace(trial, setup_answers=trial.setup_answers[:-1])

    def _usual_mode(self, content: Content) -> str:
        """A designer who has written turns wants to see them run, with the app's own dice."""
        lines = checked_sheet(content).sheet.lines
        has_flow = any(not isinstance(line.sentence, Declaration) for line in lines)
        return "digital" if has_flow else next(iter(self.plugin.modes))

    @property
    def _start(self) -> object:
        trial = self.trial
        return self._design, self.mode, trial.players, trial.seed, trial.setup_answers

    def _started(self) -> Game:
        while True:
            trial = self.trial
            try:
                return Game.start(
                    self.plugin,
                    self.mode,
                    self._design,
                    trial.players,
                    seed=trial.seed,
                    answers=trial.setup_answers,
                )
            except Refused:
                if not trial.setup_answers:
                    raise
                self.trial = replace(trial, setup_answers=())

    def _make(self, game: Game, move: Move, window: str | None = None) -> None:
        if self.is_full:
            raise Refused(TOO_LONG)
        if move.seat >= self.trial.players:
            raise Refused("That seat is gone.")
        if window is None:
            window = next((o.window for o in game.offers(move.seat) if o.verb == move.verb), "")
        before, self.trial = self.trial, replace(self.trial, moves=(*self.trial.moves, move))
        try:
            action = Action(move.verb, move.values, window)
            game.submit(move.seat, action, answers=move.answers, by_bot=move.by_bot)
        except Refused:
            self.trial = before
            raise
        except (RefereeFault, ChanceNeeded):
            self._is_last_unmade = True
            raise

    def _let_bots_play(self, game: Game) -> None:
        """They stop once only the designer is awaited, even if they could interrupt."""
        # Their latest moves are not in the address, so the next request must come to the same.
        bots = dict.fromkeys(self.bots, "random")
        while not self.is_full and set(game.awaited) & set(bots):
            if not (found := game.bot_move(bots, seconds=BOT_SECONDS)):
                return
            seat, action = found
            self._make(game, Move(seat, action.verb, stored(action.values), by_bot=True))
