"""A game in progress, as the site that hosts it sees it."""

import copy
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.bots.seating import bot_class, observes, read_settings, seat_bot
from games.engine.contract.chance import Answered, Seeded, Source
from games.engine.contract.errors import EngineError, RefereeFault, Refused, Repeated, Unplayable
from games.engine.contract.fields import Field, Pick, Text, stored
from games.engine.contract.referee import Plugin, Referee
from games.engine.contract.result import ENDED_EARLY, Result, result_of, scores_so_far
from games.engine.contract.rules import TABLE, WATCHER, Action, Design, Offer, Rules, Slot
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.contract.words import who
from games.engine.state.edits import Override, Patch, SetValue, override, patch
from games.engine.state.header import FORMAT, Header, make_header
from games.engine.state.log import Kind, Line, Log, LogEntry, fold
from games.engine.state.moves import checked, has_tools, offers_to, offers_to_people, play
from games.engine.state.screen import Screen, draw_table
from games.engine.state.table_state import ONLOOKER_BIT, State, bit_of
from games.engine.state.undoing import undo_sentences

Json = dict[str, Any]
NO_REFEREE = "This game’s referee is not installed, so no more moves can be made."


class Game:
    """Each change returns one JSON entry for the site to store. Not safe across threads."""

    def __init__(self, header: Json, entries: Iterable[Json], plugin: Plugin | None) -> None:
        """Reopen a stored game. This runs no game code, and without a plug-in it can be read."""
        if header.get("format") != FORMAT:
            raise Unplayable("This table was saved by a newer release of Designlab.")
        self._header = msgspec.convert(header, Header)
        self._log = Log(self._header, (msgspec.convert(entry, LogEntry) for entry in entries))
        self.plugin = plugin
        self._plugin = plugin = plugin and plugin.for_sheet(self._header.rules.sheet)
        self.referee = plugin.modes.get(self._header.mode) if plugin else None

    @classmethod
    def start(
        cls,
        plugin: Plugin,
        mode: str,
        design: Design,
        players: int,
        *,
        options: Mapping[str, str] | None = None,
        seed: str | None = None,
        answers: Sequence[Any] = (),
    ) -> "Game":
        """Set a table up. Store its `header` and `entries()`. Raises `Unplayable`."""
        seed = secrets.token_hex(16) if seed is None else seed
        with _blaming_the_referee():
            header = make_header(plugin, mode, design, players, seed, options or {})
            game = cls(_json(header), (), plugin)
        game._set_up(game._source(answers))
        return game

    def __len__(self) -> int:
        return len(self._log.entries)

    @property
    def header(self) -> Json:
        """It holds the seed: like the entries, it is secret until the game is over."""
        return _json(self._header)

    def entries(self, start: int = 0) -> list[Json]:
        return [_json(entry) for entry in self._log.entries[start:]]

    @property
    def rules(self) -> Rules:
        return self._log.state.rules

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self._log.state.slots

    @property
    def awaited(self) -> tuple[int, ...]:
        """Seats that must act; TABLE stands for anyone."""
        return self._log.state.awaited

    @property
    def is_wait_secret(self) -> bool:
        """Whether `awaited` must be kept from everyone else."""
        return self._log.state.is_wait_secret

    @property
    def result(self) -> Result | None:
        return result_of(self._header, self._log.state)

    @property
    def edits(self) -> list[Json]:
        """The overrides and patches that stand. Any of them flags the playtest."""
        return [_json(e) for e in self._log.standing if e.kind in ("override", "patch")]

    @property
    def is_cooperative(self) -> bool:
        """Whether it is over, and the players won or lost together."""
        result = self.result
        if not (result and self.referee and self.referee.is_cooperative(result.ending)):
            return False
        return len(result.winners) in (0, self.rules.players)

    @property
    def bot_moves(self) -> Counter[int]:
        """How many of each seat's moves that stand were submitted `by_bot`."""
        return Counter(entry.seat for entry in self._log.standing if entry.by_bot)

    @property
    def has_secrets(self) -> bool:
        """Whether any seat is shown, or has been told, something that onlookers are not."""
        state = self._log.state
        audiences = [*state.sees.values(), *state.shown.values()]
        if state.is_wait_secret or any(bits and not bits & ONLOOKER_BIT for bits in audiences):
            return True
        return any(line.private for line in self._log.lines(WATCHER))

    def view(self, viewer: int) -> View:
        """For a seat, TABLE or WATCHER. Ask again after any change."""
        return View(self._log.state, viewer)

    def offers(self, seat: int, *, to_bot: bool = False) -> Sequence[Offer]:
        if self.referee is None or (to_bot and self.referee.needs_people):
            return ()
        offering = offers_to if to_bot else offers_to_people
        with _blaming_the_referee():
            return offering(self.referee, self._log.state, self._acting_view(seat))

    def narrow(self, seat: int, offer: Offer, name: str, earlier: Mapping[str, Any]) -> Field:
        """A field of this seat's offer, given the values that those before it have read."""
        with _blaming_the_referee():
            return self._referee().narrow(self._acting_view(seat), offer, name, earlier)

    def screen(self, viewer: int, *, with_tools: bool = True) -> Screen:
        """A referee's by-hand tools are many and seldom wanted, so a page can leave them out."""
        view = self.view(viewer)
        screen = draw_table(view, self._log.state.slots, self._header.roles)
        if self.referee is None:
            return screen if view.finished else replace(screen, fault=NO_REFEREE)
        try:
            with _blaming_the_referee():
                acting = self.referee, self._log.state, self._acting_view(viewer)
                full = replace(
                    screen,
                    offers=offers_to_people(*acting) if with_tools else offers_to(*acting),
                    lacks_tools=not with_tools and has_tools(*acting),
                    status=self.referee.status(view),
                    prompt="" if view.finished else self.referee.prompt(view),
                    board=self.referee.board(view),
                )
                return self.referee.dressed(view, full)
        except RefereeFault as fault:
            return replace(screen, fault=str(fault))

    def log(self, viewer: int, last: int | None = None) -> list[Line]:
        """The sentences that this viewer may read, the oldest first."""
        return list(islice(self._log.lines(viewer), last))[::-1]

    def submit(
        self,
        seat: int,
        action: Action,
        *,
        key: str = "",
        answers: Sequence[Any] = (),
        seconds: int | None = None,
        by_bot: bool = False,
    ) -> Json:
        """Raises `Refused`, `ChanceNeeded` or `RefereeFault`, and then nothing has changed."""
        self.refuse_repeat(key)
        return self._move(seat, action, key, self._source(answers), seconds, by_bot)

    def bot_action(
        self,
        seat: int,
        bot: str = "default",
        settings: Mapping[str, str] | None = None,
        *,
        seconds: float | None = None,
    ) -> Action | None:
        """What a bot in this seat would submit now, if anything."""
        offers = self.offers(seat, to_bot=True)
        if not offers or self._plugin is None or self.referee is None:
            return None
        kind = bot_class(self._plugin, bot)
        rng = Random(f"{self._header.seed}:bot:{seat}:{len(self)}")
        with _blaming_the_referee():
            values = read_settings(kind, settings or {})
            player = seat_bot(kind, self.referee, self.rules, seat, values, rng)
            player.steady_rng = Random(f"{self._header.seed}:bot:{seat}")
            player.seconds = seconds
            if observes(kind):
                state = self._header.bare_table()
                state.listeners.append((bit_of(seat), player.observe))
                for entry in self._log.standing:
                    fold(state, entry)
            return player.choose(self._acting_view(seat), offers)

    def bot_move(
        self, bots: Mapping[int, str], *, seconds: float | None = None
    ) -> tuple[int, Action] | None:
        """The next move of any of these bots (names by seat). Interrupts get the first chance.

        Slow bots share the `seconds` between them.
        """
        seats = sorted(bots)
        Random(f"{self._header.seed}:order:{len(self)}").shuffle(seats)
        if seconds is not None:
            idle = [s for s in seats if s not in self.awaited and self.offers(s, to_bot=True)]
            seconds /= len(idle) + 1
        for seat in sorted(seats, key=lambda seat: seat in self.awaited):
            if action := self.bot_action(seat, bots[seat], seconds=seconds):
                return seat, action
        return None

    def has_slow_bot(self, name: str) -> bool:
        return bool(self._plugin and self.referee and bot_class(self._plugin, name).is_slow)

    def undo(
        self, seat: int, *, bots: Collection[int] = (), key: str = "", quote: str = ""
    ) -> Json:
        """Take back the last thing that a person did, and every bot's move since.

        `quote` is what the log calls it, if the site has better words than its own sentence.
        """
        self.refuse_repeat(key)
        first = self.next_to_undo(bots)
        if first is None:
            raise Refused("There is nothing to undo.")
        taken = [e for e in self._log.standing if e.n >= first and e.kind != "undo"]
        state = self._log.state_before(first)
        said = undo_sentences(_someone(seat), taken, state, quote)
        # The sentence repeats typed words, so an erasure must find them here too.
        words = [quote] if quote else taken[0].words
        undo = LogEntry(len(self), "undo", seat, {"from": first}, effects=said, key=key)
        undo = replace(undo, words=words, repeats=taken[0].repeats)
        self._log.append(undo, state)
        return _json(undo)

    def next_to_undo(self, bots: Collection[int] = ()) -> int | None:
        """The number of the first entry that `undo` would take back."""
        return next((e.n for e in self._peoples(bots) if e.kind != "undo"), None)

    def was_just_undone(self, bots: Collection[int] = ()) -> bool:
        """Whether the last thing that a person did was an undo."""
        last = next(self._peoples(bots), None)
        return last is not None and last.kind == "undo"

    def taken_back(self, seat: int, offer: Offer) -> Mapping[str, Any]:
        """The stored values with which this offer was taken, if an undo has brought it back."""
        is_shared = self.referee and self.referee.shared
        for entry in self._log.taken_back:
            action = Action(**entry.input)
            is_same = (action.verb, action.window) == (offer.verb, offer.window)
            if is_same and (is_shared or entry.seat == seat):
                return action.values
        return {}

    def _peoples(self, bots: Collection[int]) -> Iterator[LogEntry]:
        """The entries that stand and that people made, the newest first."""
        # An ending that today's referee could not play on from is final.
        if self._plugin and not self.referee:
            return
        for entry in reversed(self._log.standing):
            if entry.kind == "upgrade":
                return
            if entry.n and not (entry.by_bot or (entry.kind == "move" and entry.seat in bots)):
                yield entry

    def edit(
        self, seat: int, edit: Override | Patch, *, key: str = "", answers: Sequence[Any] = ()
    ) -> Json:
        """Override the table or patch the rules."""
        self.refuse_repeat(key)
        self._refuse_if_over()

        def change(table: Table, state: State) -> None:
            if isinstance(edit, Override):
                override(table, state, seat, edit)
            else:
                patch(table, state, self.referee, edit)
            if self.referee:
                self.referee.after_edit(table)
                if not state.awaited:
                    table.run_agenda(self.referee)

        kind: Kind = "override" if isinstance(edit, Override) else "patch"
        typed = []
        if isinstance(edit, SetValue) and (slot := self.slots.get(edit.slot)):
            typed = [str(edit.value).strip()] if slot.shape == "text" else []
        return self._commit(kind, seat, _json(edit), key, self._source(answers), change, typed)

    def end(self, seat: int, winners: Sequence[int] = (), *, key: str = "") -> Json:
        """Stop the game where it stands, keeping the scores so far. It needs no referee."""
        self.refuse_repeat(key)
        self._refuse_if_over()
        players = range(self.rules.players)
        chosen = Pick(players, 0, len(players) + 1, of="seat").read(list(winners))

        def change(table: Table, state: State) -> None:
            table.say(f"{_someone(seat)} ends the game early.")
            own = None
            with suppress(RefereeFault), _blaming_the_referee():
                own = self.referee.scores_so_far(table) if self.referee else None
            scores, places = own or scores_so_far(state)
            table.finish(ENDED_EARLY, chosen, scores, places=places)

        return self._commit("end", seat, {}, key, Answered(()), change)

    def copy(self) -> "Game":
        """A game that goes its own way, on which to try an entry while this one is being read."""
        twin = copy.copy(self)
        twin._log = self._log.copy()
        return twin

    def catch_up(self, entries: Iterable[Json]) -> None:
        """Fold in entries that another process has stored since `len(game)`."""
        for entry in entries:
            self._log.append(msgspec.convert(entry, LogEntry))

    def roll_back(self, length: int) -> None:
        """Forget every entry after the first `length`, when the site could not store them."""
        self._log = Log(self._header, self._log.entries[:length])

    def verify(self) -> str | None:
        """Run the stored inputs on today's referee. Names the first difference, if any."""
        again = Game(self.header, (), self._plugin)
        for entry in self._log.entries:
            recorded = Answered(entry.chance, exact_copies=True)
            try:
                if entry.kind == "setup":
                    again._set_up(recorded)
                elif entry.kind == "move":
                    again._move(
                        entry.seat, Action(**entry.input), entry.key, recorded, entry.seconds
                    )
                else:
                    again._log.append(entry)
            except EngineError as error:
                return f"Entry {entry.n} can no longer be played: {error.args[0]}"
            if difference := _difference(entry.effects, again._log.entries[-1].effects):
                return f"Entry {entry.n} {difference}."
        return None

    def _set_up(self, source: Source) -> None:
        referee = self._referee()

        def change(table: Table, state: State) -> None:
            referee.setup(table)
            table.run_agenda(referee)

        self._commit("setup", TABLE, {}, "", source, change)

    def _move(
        self,
        seat: int,
        action: Action,
        key: str,
        source: Source,
        seconds: int | None,
        by_bot: bool = False,
    ) -> Json:
        referee, view = self._referee(), self._acting_view(seat)
        with _blaming_the_referee():
            offer, action = checked(referee, view, self.offers(seat, to_bot=by_bot), action)
        given = {"verb": action.verb, "values": stored(action.values), "window": action.window}

        def change(table: Table, state: State) -> None:
            table.seconds = seconds
            play(referee, state, table, view.seat, offer, action)

        typed = [v for name, v in action.values.items() if isinstance(offer.fields.get(name), Text)]
        given = {name: value for name, value in given.items() if value}
        return self._commit("move", seat, given, key, source, change, typed, by_bot)

    def _commit(
        self,
        kind: Kind,
        seat: int,
        given: Json,
        key: str,
        source: Source,
        change: Callable[[Table, State], None],
        typed: Sequence[str] = (),
        by_bot: bool = False,
    ) -> Json:
        """The change is made to a copy, which replaces the state only if nothing was raised."""
        before = self._log.state
        state = before.copy()
        table = Table(state, source)
        with _blaming_the_referee():
            change(table, state)
        if state.awaited != before.awaited:
            table.effects.append(["wait", list(state.awaited)])
        if state.agenda != before.agenda:
            table.effects.append(["plan", state.agenda.copy()])
        words = [text for text in typed if text]
        entry = LogEntry(len(self), kind, seat, given, table.outcomes, table.effects, key)
        entry = replace(entry, seconds=table.seconds, words=words, by_bot=by_bot)
        entry = replace(entry, repeats=list(dict.fromkeys(table.repeated)))
        to_store = _json(entry)
        self._log.append(entry, state)
        return to_store

    def _source(self, answers: Sequence[Any]) -> Source:
        app = Seeded(self._header.seed)
        return Answered(answers, app=app) if self._header.mode == "real" else app

    def _referee(self) -> Referee:
        if self.referee is None:
            raise Refused(NO_REFEREE)
        return self.referee

    def _acting_view(self, seat: int) -> View:
        return self.view(TABLE if self.referee and self.referee.shared else seat)

    def refuse_repeat(self, key: str) -> None:
        if key in self._log.keys:
            raise Repeated("That has been done already.")

    def _refuse_if_over(self) -> None:
        if self._log.state.outcome is not None:
            raise Refused("The game is over.")


@contextmanager
def _blaming_the_referee() -> Iterator[None]:
    try:
        yield
    except EngineError:
        raise
    except Exception as error:
        # The error's own words could name a hidden card, so they go only to `__cause__`.
        raise RefereeFault(f"The referee has failed ({type(error).__name__}).") from error


def _json(value: Any) -> Json:
    plain: Json = msgspec.json.decode(msgspec.json.encode(value))
    return plain


def _someone(seat: int) -> str:
    return who(seat) if seat >= 0 else "The table"


def _difference(then: list[list[Any]], now: list[list[Any]]) -> str | None:
    """Sentences may be reworded without changing the game."""
    old, new = ([e for e in effects if e[0] != "say"] + [["nothing"]] for effects in (then, now))
    for stored_effect, new_effect in zip(old, new, strict=False):
        if stored_effect != new_effect:
            return f"did {stored_effect}, and would now do {new_effect}"
    return None
