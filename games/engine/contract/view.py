"""What one seat may know. A view filters the live state when asked; it is never a copy."""

from typing import Any

from msgspec import Struct

from games.engine.contract.cards import Piece
from games.engine.contract.rules import OWNER, WATCHER, Rules
from games.engine.state.table_state import State, bit_of


class Spot(Struct, frozen=True):
    """A card where it lies. Face down it has no `card`, only the cells that its back shows."""

    card: Piece | None
    at: Any = None
    back: dict[str, str] = {}


class Common:
    """What is public at every table."""

    __slots__ = ("_state",)
    _state: State

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def awaited(self) -> tuple[int, ...]:
        return self._state.awaited

    @property
    def out(self) -> tuple[int, ...]:
        """Players who were knocked out, the earliest first."""
        return self._state.out

    @property
    def still_in(self) -> list[int]:
        state = self._state
        return [seat for seat in range(state.rules.players) if seat not in state.out]

    @property
    def finished(self) -> bool:
        return self._state.outcome is not None

    def left_of(self, seat: int) -> int:
        """The next player who is still in."""
        state = self._state
        for _ in range(state.rules.players):
            seat = (seat + 1) % state.rules.players
            if seat not in state.out:
                break
        return seat

    def has(self, slot: str) -> bool:
        return slot in self._state.slots

    def count(self, slot: str) -> int:
        return len(self._state.zones[slot])


def state_behind(table_or_view: Common) -> State:
    """For the sheet, whose formulas read everything. Only the leak tests guard what it shows."""
    return table_or_view._state


class View(Common):
    __slots__ = ("_bit", "seat")

    def __init__(self, state: State, seat: int) -> None:
        self._state = state
        self.seat = seat
        self._bit = bit_of(seat)

    @property
    def awaited(self) -> tuple[int, ...]:
        """During a secret wait a seat knows only whether it is awaited itself."""
        state = self._state
        if state.is_wait_secret and self.seat != WATCHER:
            return (self.seat,) if self.seat in state.awaited else ()
        return state.awaited

    @property
    def is_wait_secret(self) -> bool:
        return self._state.is_wait_secret

    def sees(self, slot: str) -> bool:
        return bool(self._state.sees.get(slot, 0) & self._bit) or self.seat == WATCHER

    def get(self, name: str) -> Any:
        """A value, or None if it is hidden from this seat. Never change what it returns."""
        state = self._state
        if state.sees.get(name, 0) & self._bit or self.seat == WATCHER:
            return state.values.get(name)
        return None

    def cards(self, slot: str) -> list[Piece]:
        """The cards whose faces this seat can see, the top one last."""
        state = self._state
        if state.sees[slot] & self._bit or self.seat == WATCHER:
            return state.zones[slot].copy()
        return [card for card in state.zones[slot] if state.shown.get(card.id, 0) & self._bit]

    def card(self, piece_id: int) -> Piece | None:
        """That card, if this seat can see its face where it lies."""
        state = self._state
        audience = state.sees[state.where[piece_id]] | state.shown.get(piece_id, 0)
        return state.pieces[piece_id] if audience & self._bit or self.seat == WATCHER else None

    def where(self, card: Piece) -> str:
        """The slot of a card that this seat can see."""
        return self._state.where[card.id] if self.card(card.id) else ""

    def on_card(self, slot: str, name: str, card: Piece) -> Any:
        """The value `name`, which lies on a card, for those who see both the card and `slot`.

        If `slot` is for its owner, that is the owner of the place where the card lies.
        """
        state = self._state
        place = state.slots.get(self.where(card))
        if not (place and slot in state.slots):
            return None
        is_own = state.slots[slot].sees == OWNER and place.owner == self.seat
        return state.values.get(name) if is_own or self.sees(slot) else None

    def spots(self, slot: str) -> list[Spot]:
        """Every card of a slot, face up or down."""
        state, visible = self._state, set(self.cards(slot))
        columns = state.slots[slot].columns
        return [
            Spot(
                card if card in visible else None,
                state.places.get(card.id),
                {column: card.cells.get(column, "") for column in columns} if columns else {},
            )
            for card in state.zones[slot]
        ]
