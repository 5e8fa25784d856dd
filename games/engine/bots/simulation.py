"""Bots playing many games. Each game has its own seed, so chunks add up the same in any order."""

import multiprocessing
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random

from games.engine.bots.seating import (
    Seated,
    SelfPlayingBot,
    bot_class,
    observes,
    read_settings,
    seat_bot,
)
from games.engine.bots.tally import CUT_OFF, Played, Summary, Tally, summarise, tally_of
from games.engine.contract.chance import Seeded
from games.engine.contract.errors import EngineError, RefereeFault, Unplayable
from games.engine.contract.referee import Bot, Plugin, Referee
from games.engine.contract.rules import TABLE, Design
from games.engine.contract.shortcuts import with_shortcuts
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.contract.words import listed
from games.engine.state.header import make_header
from games.engine.state.moves import checked, offers_to, play
from games.engine.state.table_state import State, bit_of

MOST_DECISIONS = 50_000
CHUNKS_PER_WORKER = 32


class Simulation:
    """A version, a table size and a bot, checked and ready to play. Raises `Unplayable`.

    `overrides` holds text for any parameter of the rules or of the bot, or a plug-in's shortcut.
    With `against`, one `bot` sits among those, one seat further on in each game.
    """

    def __init__(
        self,
        plugin: Plugin,
        design: Design,
        players: int,
        seed: int | str,
        bot: str = "default",
        overrides: Mapping[str, str] | None = None,
        against: str = "",
    ) -> None:
        overrides, plugin = overrides or {}, plugin.for_sheet(design.sheet)
        self.plugin, self.seed, self.bot = plugin, seed, bot_class(plugin, bot)
        rival = bot_class(plugin, against) if against else None
        design = with_shortcuts(design, plugin.shortcuts, overrides)
        changed = Design({**design.params, **overrides}, design.lists, design.sheet)
        self.header = make_header(plugin, "digital", changed, players, "", {})
        self.referee = plugin.modes["digital"].for_bots()
        known = [*self.referee.params, *plugin.shortcuts, *(rival or self.bot).params]
        known = list(dict.fromkeys([*known, *self.bot.params]))
        for name in overrides:
            if name not in known:
                hint = f" Choose {listed(known, 'or')}." if known else ""
                raise Unplayable(f"Neither the rules nor the bot has a parameter “{name}”.{hint}")
        # A designer's own parameter may happen to have the name of a bot's setting.
        taken = self.referee.params if design.sheet else {}
        for_bots = {name: text for name, text in overrides.items() if name not in taken}
        self.settings = read_settings(self.bot, for_bots)
        self.rival = (rival, read_settings(rival, for_bots)) if rival else None

    def run(self, games: int, workers: int = 1) -> Summary:
        if games < 1 or workers < 1:
            raise Unplayable("A simulation needs at least one game and one worker.")
        if workers == 1:
            return self.summary([self.chunk(range(games))])
        size = -(-games // (workers * CHUNKS_PER_WORKER))
        chunks = [range(start, min(start + size, games)) for start in range(0, games, size)]
        # Forking a process that has threads or database connections is not safe.
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(min(workers, len(chunks)), spawn, _take_on, (self,)) as pool:
            return self.summary(list(pool.map(_play_chunk, chunks)))

    def chunk(self, numbers: range) -> Tally:
        """Play the games with these numbers."""
        began = time.process_time()
        tally = tally_of(filter(None, self.playing(numbers)), Tally())
        tally.cpu_seconds = time.process_time() - began
        return tally

    def playing(self, numbers: range) -> Iterator[Played | None]:
        """None before each decision and each game at its end, so that a caller can pause."""
        bare = self.header.bare_table()
        for number in numbers:
            try:
                played = yield from self._game(bare, number)
            except Exception as error:
                where = f"Game {number} of seed {self.seed} failed"
                kind = "" if isinstance(error, EngineError) else f"{type(error).__name__}: "
                raise RefereeFault(f"{where}: {kind}{error}") from error
            yield played

    def summary(self, tallies: Sequence[Tally]) -> Summary:
        return summarise(tallies, self.header.rules.players, self.plugin.caps)

    def _game(self, bare: State, number: int) -> Generator[None, None, Played]:
        seed, own = f"{self.seed}:{number}", (self.bot, self.settings)
        seated = [self.rival or own] * bare.rules.seats
        seated[seat := number % bare.rules.players] = own
        if issubclass(self.bot, SelfPlayingBot):
            played = yield from self.bot.whole_game(bare.rules, seated, Random(seed))
        else:
            state = bare.copy()
            decisions = yield from self._play(state, seated, seed)
            outcome = state.outcome or {"ending": CUT_OFF, "winners": []}
            played = Played(outcome["ending"], outcome["winners"], decisions, state.measures)
        return played._replace(challenger=seat) if self.rival else played

    def _play(self, state: State, seated: Seated, seed: str) -> Generator[None, None, int]:
        referee, rng, seats = self.referee, Random(f"{seed}:bots"), range(state.rules.seats)
        bots = [
            seat_bot(kind, referee, state.rules, s, own, rng)
            for s, (kind, own) in enumerate(seated)
        ]
        state.listeners = [(bit_of(bot.seat), bot.observe) for bot in bots if observes(type(bot))]
        # The last view is that of TABLE, which as -1 also indexes the last bot.
        views = [View(state, seat) for seat in (*seats, TABLE)]
        table = Table(state, Seeded(seed), logged=False)
        referee.setup(table)
        table.run_agenda(referee)
        for decisions in range(MOST_DECISIONS):
            if state.outcome is not None:
                return decisions
            yield
            if referee.interrupts and _interrupted(referee, state, table, views, bots, rng):
                continue
            seat = TABLE if referee.shared else state.awaited[0]
            if not _acted(referee, state, table, views[seat], bots[seat]):
                raise RefereeFault(f"Seat {seat} is awaited, but has no offer or takes none.")
        return MOST_DECISIONS


# A worker's one copy. Referees and bots remember by `Rules`, and would start afresh with each copy.
_taken_on: Simulation


def _take_on(simulation: Simulation) -> None:
    global _taken_on
    _taken_on = simulation


def _play_chunk(numbers: range) -> Tally:
    return _taken_on.chunk(numbers)


def _interrupted(
    referee: Referee, state: State, table: Table, views: list[View], bots: list[Bot], rng: Random
) -> bool:
    others = [bot for bot in bots if bot.seat not in state.awaited]
    rng.shuffle(others)
    return any(_acted(referee, state, table, views[bot.seat], bot) for bot in others)


def _acted(referee: Referee, state: State, table: Table, view: View, bot: Bot) -> bool:
    offers = offers_to(referee, state, view)
    action = bot.choose(view, offers) if offers else None
    if action is None:
        return False
    offer, action = checked(referee, view, offers, action)
    play(referee, state, table, view.seat, offer, action)
    return True
