"""A machine loaded from the engine's state. It knows everything, and who else knows what."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import cast

from games.engine import Piece
from games.engine.state.table_state import ALL_BITS, BOX, State
from games.sheet.machine import program
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import FIRST_NAME, FLAGS, HOLDER, PLAYERS, ROUTINE, SECRETLY, Frame
from games.sheet.machine.reader import FAULTS
from games.sheet.machine.values import Card, Item, Player, Value
from games.sheet.table import names
from games.sheet.table.kit import kit_at
from games.sheet.table.position import stack_of
from games.sheet.table.script import Script
from games.sheet.table.telling.events import Thing, Things


class Paused(Machine):
    """Whatever it runs changes only its own flat state."""

    # Onlookers too.
    everybody = ALL_BITS

    def __init__(self, script: Script, engine: State) -> None:
        self.script, self.engine = script, engine
        self.kit = kit = kit_at(script, engine)
        super().__init__(kit.layout, Random(0))
        self._ranks: list[float] = []
        self._shuffles = 0
        self._load_values()
        for index in kit.places:
            self.load_place(index)
        self.state[program.BOX] = self._cards_of(engine.zones[BOX], program.BOX)
        self.stack = stack_of(engine.values.get(names.POSITION), kit.layout, kit.coder)

    def _load_values(self) -> None:
        kit, flat, stored = self.kit, self.state, self.engine.values
        everyone, out = self.layout.everyone, self.engine.out
        flat[PLAYERS] = tuple(player for player in everyone if player.index not in out)
        for index, name in names.COUNTS.items():
            flat[index] = stored.get(name, flat[index])
        for index in kit.values:
            holding = self.layout.held[index].holding
            flat[index] = kit.coder.read_held(holding, stored.get(kit.names[index]))
        for card, seat in zip(self.layout.cards, self.engine.holders, strict=True):
            flat[card.base + HOLDER] = None if seat is None else everyone[seat]

    def load_place(self, index: int) -> None:
        """The engine gives a shuffled pile no order, but a formula that walks one needs some."""
        name = self.kit.names[index]
        cards = self._cards_of(self.engine.zones[name], index)
        if name in self.engine.shuffled:
            low, high = self.engine.shuffled[name]
            cards = (*cards[:low], *self.scrambled(cards[low:high]), *cards[high:])
        self.state[index] = cards

    def _cards_of(self, pieces: Sequence[Piece], place: int) -> tuple[Card, ...]:
        cards = tuple(self.layout.cards[piece.id] for piece in pieces)
        for card in cards:
            self.state[card.base] = place
        return cards

    def scrambled(self, cards: Sequence[Card]) -> list[Card]:
        """In an order that tells nothing, and that lasts until the next tap or shuffle."""
        if not self._ranks:
            luck = self.luck(f"order {self._shuffles}").random
            self._ranks = [luck() for _ in self.layout.cards]
        return sorted(cards, key=lambda card: self._ranks[card.index])

    def scramble_afresh(self) -> None:
        self._ranks, self._shuffles = [], self._shuffles + 1

    def luck(self, purpose: str) -> Random:
        stored = self.engine.values
        return Random(f"{purpose}:{stored.get(names.SALT)}:{stored.get(names.TAPS)}")

    @property
    def is_secretly(self) -> bool:
        return bool(self.stack and self.stack[-1][FLAGS] & SECRETLY)

    def who_sees_card(self, card: Item) -> int:
        engine = self.engine
        return engine.sees[engine.where[card.index]] | engine.shown.get(card.index, 0)

    def thing(self, value: Value) -> Thing:
        if not isinstance(value, Card):
            return Thing(value, ALL_BITS)
        place = self.layout.held.get(self.state[value.base])
        return Thing(value, self.who_sees_card(value), place.owner if place else None)

    def things(self, value: Value) -> Things:
        if isinstance(value, tuple):
            return tuple(thing for each in value for thing in self.things(each))
        return () if value is None else (self.thing(value),)

    def cause(self) -> Item | None:
        """The card or space whose cell is being run."""
        cells = (frame for frame in reversed(self.stack) if frame[ROUTINE].key[0] == "cell")
        return next((frame[FIRST_NAME] for frame in cells), None)

    def open_cause(self) -> Item | None:
        """A card is seen or not, but a row or a space could have come out of a secret note."""
        cause = self.cause()
        is_unsure = self.script.passages.has_secret_notes and not isinstance(cause, Card)
        return None if is_unsure else cause

    def occasion(self) -> Item | None:
        """What the move that waits is about: the item of its `for each`, or else the cause."""
        frame = self.stack[-1]
        for key, is_secret in self.script.passages.loops_round(frame[ROUTINE].key, self.stop.line):
            item = given(frame, key)
            is_open = isinstance(item, Item) and item is not self.player and not is_secret
            if is_open or isinstance(item, Card):
                return cast(Item, item)
        return self.open_cause()

    def whose_turn(self, last_begun: Player | None) -> Player | None:
        """The last turn to begin may have been one of a round of turns inside this one."""
        for frame in reversed(self.stack):
            if (stop := self.layout.program.stops[frame[program.AT]]).turn_end:
                is_plain = self.script.passages.is_plainly_in_a_turn(frame[ROUTINE].key, stop.line)
                player: Player = frame[program.PLAYER]
                return player if is_plain and not self.is_secretly else last_begun
        return None

    @property
    def is_in_a_round(self) -> bool:
        return any(self.layout.program.stops[frame[program.AT]].round_end for frame in self.stack)

    def located(self, error: Exception, line: int = 1) -> SheetFault:
        fault = super().located(error, line)
        line = fault.line if fault.cell else self.script.origins.get(fault.line, fault.line)
        return SheetFault(fault.message, line, fault.cell)

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        """For what is worked out beside `run`, which does this itself."""
        try:
            yield
        except FAULTS as error:
            raise self.located(error, line) from error


def given(frame: Frame, key: str) -> Value:
    known = frame[ROUTINE].names
    return frame[FIRST_NAME + known.index(key)] if key in known else None
