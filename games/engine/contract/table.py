"""A referee's hands. It sees everything, and every change that it makes becomes an effect."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from games.engine.contract.cards import Piece
from games.engine.contract.chance import Source
from games.engine.contract.errors import RefereeFault
from games.engine.contract.fields import Field, stored
from games.engine.contract.rules import EVERYONE, Audience
from games.engine.contract.view import Common
from games.engine.contract.words import who
from games.engine.state.table_state import ALL_BITS, State, bits

MOST_STEPS = 10_000


class Table(Common):
    __slots__ = ("_queued", "_source", "effects", "logged", "outcomes", "repeated", "seconds")

    def __init__(self, state: State, source: Source, logged: bool = True) -> None:
        self._state = state
        self._source = source
        self._queued: list[list[Any]] = []
        # False in a simulation, where a referee may skip wording its sentences.
        self.logged = logged
        self.effects: list[list[Any]] = []
        self.outcomes: list[Any] = []
        # Words typed in earlier moves that this one says again, so that an erasure finds them.
        self.repeated: list[str] = []
        # The host's clock at this move, if it gave one. Only differences mean anything.
        self.seconds: int | None = None

    def get(self, name: str) -> Any:
        """A value, or None if it was never set. Never change what it returns: `set` a new one."""
        return self._state.values.get(name)

    def cards(self, slot: str) -> list[Piece]:
        """A slot's cards, the top one last. A shuffled pile has no order: `draw` from it."""
        return self._state.zones[slot].copy()

    def card_at(self, slot: str, at: Any) -> Piece | None:
        places = self._state.places
        return next((card for card in self._state.zones[slot] if places.get(card.id) == at), None)

    def piece(self, piece_id: int) -> Piece:
        return self._state.pieces[piece_id]

    def where(self, card: Piece) -> str:
        return self._state.where[card.id]

    def set(self, name: str, value: Any) -> None:
        """Store JSON. A name that is not a slot is the referee's own secret."""
        if self.logged:
            value = stored(value)
            self.effects.append(["set", name, value])
        self._state.set(name, value)

    def add(self, name: str, amount: int = 1) -> int:
        total: int = (self._state.values.get(name) or 0) + amount
        self.set(name, total)
        return total

    def move(self, card: Piece, to: str, at: Any = None, under: bool = False) -> None:
        """Put a card on top of a slot, `under` it, or `at` a place of a grid, track or plane."""
        if self.logged:
            at = stored(at)
            extra = [at, True] if under else [] if at is None else [at]
            self.effects.append(["move", card.id, to, *extra])
        self._state.move(card.id, to, at, under)

    def move_all(self, source: str, to: str) -> None:
        for card in self.cards(source):
            self.move(card, to)

    def show(self, card: Piece, to: Audience = EVERYONE) -> None:
        """Turn a card up for these seats only, until it moves. `to=()` turns it down again."""
        self.record("show", card.id, bits(to))

    def open_to(self, slot: str, to: Audience) -> None:
        """Change who sees a slot, such as a team's when its members change."""
        if self._state.sees[slot] != bits(to):
            self.record("sees", slot, bits(to))

    def shuffle(self, slot: str) -> None:
        self.record("shuffle", slot)

    def draw(
        self, source: str, to: str, at: Any = None, blind: bool = False, label: str = ""
    ) -> Piece | None:
        """Move the top card, or with `blind` any card at random. None if there is no card.

        With real cards the table is asked which it was, under `label` if there is one.
        """
        state = self._state
        cards = state.zones[source]
        if not cards:
            return None
        low, high = (0, len(cards)) if blind else state.shuffled.get(source, (0, 0))
        if high == len(cards) and high - low > 1:
            if self.logged and not label:
                owner = state.slots[to].owner if to in state.slots else None
                whose = "" if owner is None else f" for {who(owner)}"
                label = f"Which card came from {state.slots[source].label}{whose}?"
            card = self._source.card(state.chances, label, cards[low:])
            state.chances += 1
            if self.logged:
                self.outcomes.append(card.id)
        else:
            card = cards[-1]
        self.move(card, to, at)
        return card

    def chance(self, label: str, field: Field) -> Any:
        """A fair outcome, such as `chance("What did the die show?", Number(1, 6))`."""
        return self._happened(self._source.value(self._state.chances, label, field))

    def app_chance(self, field: Field) -> Any:
        """Like `chance`, but the app rolls even at a table with real dice."""
        return self._happened(self._source.unasked(self._state.chances, field))

    def _happened(self, value: Any) -> Any:
        self._state.chances += 1
        if self.logged:
            self.outcomes.append(stored(value))
        return value

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """Eyes shut: nobody sees these changes happen, and cards that were shown are forgotten."""
        self.record("unseen", True)
        yield
        self.record("unseen", False)

    def say(self, text: str, to: Audience = EVERYONE, but: int | None = None) -> None:
        """Add a sentence to the log, for all `but` a seat if given. Name players with `who`."""
        if self.logged:
            audience = bits(to) if but is None else bits(to) & ~bits(but)
            self.effects.append(["say", text] if audience == ALL_BITS else ["say", text, audience])

    def measure(self, name: str, value: int, seat: int | None = None, per: int = 1) -> None:
        """Note one observation, `value / per`. Results give their mean, by `seat` if it is set."""
        extra = [seat, per] if per != 1 else [] if seat is None else [seat]
        self.record("measure", name, int(value), *extra)

    def knock_out(self, seat: int, is_out: bool = True) -> None:
        self.record("out", seat, is_out)

    def wait(self, *seats: int) -> None:
        """Await these seats too. The agenda pauses until each has taken an offer."""
        state = self._state
        if state.awaited or len(seats) > 1:
            seats = tuple(sorted({*state.awaited, *seats}))
        state.awaited = seats

    def wait_secretly(self, is_secret: bool = True) -> None:
        """From now on, views do not show which other seats are awaited; or they do again."""
        if self._state.is_wait_secret != is_secret:
            self.record("secret_wait", is_secret)

    def then(self, step: str, **arguments: Any) -> None:
        """Call the referee's method `step(table, **arguments)` once nobody is awaited.

        Steps run in the order given, ahead of any that were planned earlier.
        """
        self._queued.append([step, stored(arguments) if self.logged else arguments])

    def interrupt(self) -> None:
        """Stop waiting for anyone and drop every planned step."""
        self._state.awaited, self._state.agenda, self._queued = (), [], []

    def finish(
        self,
        ending: str,
        winners: Iterable[int],
        scores: Sequence[int | None] | None = None,
        roles: Mapping[int, str] | None = None,
        places: int = 0,
    ) -> None:
        """End the game. Nobody, a team or everyone may win; `roles` reveals secret ones.

        A score may be None, for a player who has none. With `places`, scores are scaled decimals.
        """
        outcome: dict[str, Any] = {"ending": ending, "winners": sorted(winners)}
        if scores is not None:
            outcome["scores"] = list(scores)
        if places:
            outcome["places"] = places
        if roles:
            outcome["roles"] = [roles.get(seat, "") for seat in range(self.rules.seats)]
        self.record("finish", outcome)

    def record(self, *effect: Any) -> None:
        """For the engine: make a raw effect."""
        if self.logged:
            self.effects.append(stored(effect))
        self._state.fold((effect,))

    def run_agenda(self, referee: object) -> None:
        """For the engine: run planned steps until someone is awaited or the game is over."""
        state = self._state
        for _ in range(MOST_STEPS):
            if state.outcome is not None:
                state.awaited, state.agenda, self._queued = (), [], []
                return
            if self._queued:
                state.agenda, self._queued = self._queued + state.agenda, []
            if state.awaited:
                return
            if not state.agenda:
                raise RefereeFault("The referee awaits nobody and has nothing left to do.")
            step, arguments = state.agenda.pop(0)
            getattr(referee, step)(self, **arguments)
        raise RefereeFault(f"The referee took {MOST_STEPS:,} steps without awaiting anyone.")
