"""The machine of one tap. It also notes what happens, for the log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from games.engine import Table, listed
from games.engine.state.table_state import ALL_BITS, bits
from games.sheet.machine.choices import Choice
from games.sheet.machine.machine import FINISHED, RAN_OUT
from games.sheet.machine.program import (
    DIRECTION,
    ROUND,
    ROUTINE,
    TURNS_PASSED,
    Block,
    Frame,
    Option,
    Question,
)
from games.sheet.machine.values import Amount, Card, Player, Value, Words, text_of
from games.sheet.table import names
from games.sheet.table.hands import Hands, bits_of
from games.sheet.table.script import Script
from games.sheet.table.telling import events
from games.sheet.table.telling.events import Event, How, Setting, Thing, Things
from games.sheet.table.telling.story import UNTOLD

# Past this the log falls silent, so that a sheet which runs for ever soon comes to its fault.
MOST_EVENTS = 5_000


class Live(Hands):
    def __init__(self, script: Script, table: Table, is_shared: bool) -> None:
        super().__init__(script, table)
        self.is_shared = is_shared
        self.events: list[Event] = []
        seat = table.get(names.TURN)
        self.turn: Player | None = None if seat is None else self.layout.everyone[seat]
        # Whoever is using a tool stands in for the current player.
        self.user: Player | None = None
        self.first_player = self.player if self.stack else self.layout.everyone[0]
        # Whether the move that waited has had its answer, or all of them.
        self.is_answered = False
        # The words that this tap's answer had typed in it.
        self.typed: list[str] = []
        # The text that its lines of the log may repeat.
        self.mentioned: set[str] = set()
        self._answerer: Player | None = None
        self._passed, self._direction = self.state[TURNS_PASSED], self.state[DIRECTION]
        self._noted, self._is_silent = 0, False
        self._about: Thing | None = None
        self._how: How | None = None
        holdings = self.layout.program.holdings
        self._pawns = Counter(each.owner for each in holdings if each.shape == "pawn")
        self._moved: list[tuple[Thing, int]] = []

    def note(
        self, kind: type[Event], *facts: Any, to: int | None = None, of: int = ALL_BITS
    ) -> None:
        """It is told to those `of` an audience who may know; or, secretly or not, `to` one."""
        if self._is_silent:
            return
        actor, cause = self.user or self.player, None if self.user else self.open_cause()
        is_secret = to is None and self.is_secretly and not self.user
        if to is None:
            to = of & (bits(actor.index) if is_secret else ALL_BITS)
        in_turn = self.turn is not None and self._passed == self.state[TURNS_PASSED]
        is_acting = in_turn or actor in (self._answerer, self.user) or actor.index > 0
        if self._direction != self.state[DIRECTION]:
            self._direction = self.state[DIRECTION]
            self.note(events.Said, "The order of turns is reversed.")
        if to:
            setting = Setting(to, actor, is_acting, self.thing(cause) if cause else None, is_secret)
            self.events.append(kind(setting, *facts))
        self._noted += 1
        if self._noted == MOST_EVENTS:
            self.note(events.Said, UNTOLD, to=ALL_BITS)
            self._is_silent = True

    def thing(self, value: Value) -> Thing:
        self.mention(value)
        return super().thing(value)

    def mention(self, value: Value) -> None:
        if isinstance(value, Words):
            self.mentioned.add(value.shown)
        for each in value if isinstance(value, tuple) else ():
            self.mention(each)

    def answer(self, choice: Choice, values: Sequence[Value]) -> None:
        if not choice.option.routine and (about := self.occasion()) is not self.open_cause():
            self._about = self.thing(about)
        asked = zip(choice.option.questions, values, strict=True)
        self.typed += [value.shown for question, value in asked if question.is_in_words and value]
        with self.blaming(choice.option.line):
            super().answer(choice, values)

    def take(self, option: Option, frame: Frame, values: Sequence[Value]) -> Block:
        routine, player = frame[ROUTINE], self.player
        self._answerer = player
        self.is_answered |= not option.routine
        with self.blaming(option.line):
            parts = option.label(self, self.state, frame, player) if option.label else ()
        has_gaps = any(type(part) is not str for part in parts)
        is_secret = has_gaps and self.script.passages.has_secret_label(routine.key, option.line)
        label = tuple(p if type(p) is str else self._gap(p, is_secret) for p in parts)
        asked = [each.written for each in option.questions]
        answers = tuple(zip(asked, map(self.things, values), strict=True))
        is_nobodys = self.is_shared and option.routine and option.line not in self.script.personal
        about, self._about = self._about, None
        if not self._is_on_the_pad:
            self.note(events.Answered, label, answers, not is_nobodys, about)
        return super().take(option, frame, values)

    @property
    def _is_on_the_pad(self) -> bool:
        """In the flow of a scorepad that the app made up, whose one move is "Next turn"."""
        return self.script.is_pad and len(self.stack) == 1

    def _gap(self, value: Value, is_secret: bool) -> Things:
        """The player has read it, whatever it is."""
        own = bits(self.player.index)
        return tuple(
            thing._replace(audience=own if is_secret else own | thing.audience)
            for thing in self.things(value)
        )

    def store(self, index: int, value: Value) -> None:
        before = self.state[index]
        super().store(index, value)
        if self._is_silent:
            return
        held = self.layout.held[index]
        if before != value and held.holding.key not in self.script.working:
            on = self.thing(held.owner) if isinstance(held.owner, Card) else None
            audience = self.who_sees_value(index)
            is_sole = held.holding.shape == "pawn" and self._pawns[held.holding.owner] == 1
            self.note(events.Changed, held, on, before, self.thing(value), is_sole, of=audience)

    def put(self, card: Card, place: int, under: bool = False) -> None:
        source, seen = self.state[card.base], self.who_sees_card(card)
        super().put(card, place, under)
        if source != place:
            self._moved.append((Thing(card, seen | self.who_sees_card(card)), source))

    def put_top(self, source: int, place: int, blind: bool = False) -> Card:
        shown = self.engine.shown.copy()
        card = super().put_top(source, place, blind)
        seen = self.engine.sees[self.kit.names[source]] | shown.get(card.index, 0)
        self._moved.append((Thing(card, seen | self.who_sees_card(card)), source))
        return card

    @contextmanager
    def moving(self, how: How, place: int) -> Iterator[None]:
        """The cards that move inside it are told as one."""
        self._moved = []
        yield
        if self._moved:
            held = self.layout.held
            sources = tuple(held[s] for s in dict.fromkeys(source for _, source in self._moved))
            cards = tuple(card for card, _ in self._moved)
            is_all = not any(self.state[source] for _, source in self._moved)
            self.note(events.Moved, self._how or how, cards, sources, held[place], is_all)

    def move(self, value: Value, place: int, under: bool = False, picked: bool = False) -> None:
        with self.moving("play" if picked else "move", place):
            super().move(value, place, under, picked)

    def draw(self, count: int, source: int, place: int) -> tuple[Card, ...]:
        with self.moving("draw", place):
            return super().draw(count, source, place)

    def deal(self, draws: Sequence[tuple[int, int, int]]) -> None:
        self._how = "deal"
        super().deal(draws)
        self._how = None

    def pass_on(self, passes: Sequence[tuple[Value, int]]) -> None:
        self._how = "pass"
        super().pass_on(passes)
        self._how = None

    def refill(self, place: int) -> bool:
        drawn, self._moved = self._moved, []
        if is_refilled := super().refill(place):
            self.note(events.Shuffled, self.layout.held[place], self.layout.held[self._moved[0][1]])
        self._moved = drawn
        return is_refilled

    def shuffle(self, place: int) -> None:
        super().shuffle(place)
        if place >= self.layout.table_base and len(self.state[place]) > 1:
            self.note(events.Shuffled, self.layout.held[place])

    def gather(self, place: int) -> None:
        self._moved = []
        super().gather(place)
        if self._moved:
            self.note(events.Gathered, self.layout.held[place])

    def roll(self, count: int, die: str, faces: Sequence[Value]) -> tuple[Value, ...]:
        if rolled := super().roll(count, die, faces):
            self.note(events.Rolled, die, rolled)
        return rolled

    def pick(self, question: Question, frame: Frame, player: Player) -> Value:
        """Chance is nobody's answer, so a secret pick is not the current player's to know."""
        picked = super().pick(question, frame, player)
        if picked is not None and not self.is_secretly:
            self.note(events.Picked, question.name, self.things(picked))
        return picked

    def set_out(self, player: Player, is_out: bool) -> None:
        super().set_out(player, is_out)
        self.note(events.Did, player, "is out" if is_out else "is back in")

    def show(self, items: Sequence[Value], audience: Sequence[Player] | None) -> None:
        super().show(items, audience)
        if things := self.things(tuple(items)):
            to = bits_of(audience)
            for thing in things if to and not self.is_secretly else ():
                to |= self.who_owns(thing.holder)
            self.note(events.Shown, things, None if audience is None else tuple(audience), to=to)

    def say(self, parts: Sequence[Value], audience: Sequence[Player] | None) -> None:
        if not self._is_silent and (text := filled(parts).strip()):
            for part in parts:
                self.mention(part)
            self.note(events.Said, text, to=bits_of(audience))

    def give_turn(self, player: Player | None, skip: int = 0) -> None:
        super().give_turn(player, skip)
        if player and self.turn and player.index not in self.engine.out and not self.user:
            self.note(events.Did, player, "goes again" if player is self.turn else "goes next")

    def begin_turn(self) -> None:
        super().begin_turn()
        if not self.is_secretly:
            self.turn, self._passed = self.player, self.state[TURNS_PASSED]
        self.note(events.TurnBegan)
        if self._is_on_the_pad and self.is_answered:
            self.note(events.Said, f"It is {self.player.name}’s turn.")

    def begin_round(self) -> None:
        super().begin_round()
        self._answerer = None
        self.note(events.Said, f"Round {self.state[ROUND]} begins.")

    def finish(
        self, ending: str, winners: Sequence[Player], figures: Sequence[Amount | None] | None = None
    ) -> None:
        label = self.layout.program.endings.get(ending, "")
        why = "." if ending in (FINISHED, RAN_OUT) or not label else f": {label.rstrip('.!')}."
        if len(winners) == len(self.layout.everyone) > 1:
            won = "Everyone wins"
        else:
            won = f"{listed(w.name for w in winners) or 'Nobody'} win{'s' * (len(winners) < 2)}"
        self._is_silent = False
        self.note(events.Said, f"The game is over{why} {won}.", to=ALL_BITS)
        super().finish(ending, winners, figures)


def filled(parts: Sequence[Value]) -> str:
    """A label or a `say`, with its gaps filled in."""
    return "".join(p if isinstance(p, str) and type(p) is not Words else text_of(p) for p in parts)
