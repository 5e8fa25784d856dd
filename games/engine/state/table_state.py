"""All that is true of a table. Only effects change it, so folding a log needs no game code."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.cards import Card, Piece, copy_of
from games.engine.contract.rules import CARD_SHAPES, EVERYONE, OWNER, Audience, Rules, Slot

# An audience is stored as one bit for each seat. Only "everyone" also has the onlookers' bit.
ALL_BITS = -1
ONLOOKER_BIT = 1 << 62
# Where cards go when a patch takes them out of the game.
BOX = ""
_CHANGED_IN_PLACE = (
    *("values", "pieces", "where", "homes", "holders"),
    *("places", "shown", "shuffled", "measures"),
)


def bits(audience: Audience) -> int:
    if isinstance(audience, str):
        return ALL_BITS
    if isinstance(audience, int):
        return 1 << audience
    return sum(1 << seat for seat in set(audience))


def bit_of(viewer: int) -> int:
    return 1 << viewer if viewer >= 0 else ONLOOKER_BIT


def _slot_bits(slot: Slot) -> int:
    if slot.sees == OWNER:
        return 0 if slot.owner is None else 1 << slot.owner
    return ALL_BITS if slot.sees == EVERYONE else bits(slot.sees)


def starting_rows(slot: Slot, rules: Rules) -> list[tuple[str, Card]]:
    """The rows whose copies begin in a slot, each with the name of its list."""
    if slot.shape not in CARD_SHAPES or not slot.start:
        return []
    if isinstance(slot.start, str):
        return [(slot.start, card) for card in rules.lists[slot.start]]
    names = {name for name, _ in slot.start}
    cards = {(name, card.key): card for name in names for card in rules.lists[name]}
    return [(name, cards[name, key]) for name, key in slot.start]


class Event(Struct, frozen=True):
    """A change as one seat saw it. `card` is None for a card that stayed face down.

    Only a sheet's bots get "count", after a `secretly`: how many more cards each slot now has.
    """

    kind: Literal["set", "move", "show", "shuffle", "count"]
    slot: str
    value: Any = None
    card: Piece | None = None
    source: str = ""
    at: Any = None
    under: bool = False


class State:
    __slots__ = (
        "agenda",
        "awaited",
        "chances",
        "counts",
        "holders",
        "homes",
        "is_unseen",
        "is_wait_secret",
        "listeners",
        "measures",
        "out",
        "outcome",
        "owners",
        "pieces",
        "places",
        "rules",
        "sees",
        "shown",
        "shuffled",
        "slots",
        "values",
        "where",
        "zones",
    )

    def __init__(self, rules: Rules, slots: dict[str, Slot]) -> None:
        self.rules = rules
        self.slots = slots
        self.sees = {name: _slot_bits(slot) for name, slot in slots.items()} | {BOX: 0}
        self.owners = {name: slot.owner for name, slot in slots.items() if slot.owner is not None}
        self.values: dict[str, Any] = {}
        # The top of a pile is the end of its list.
        self.zones: dict[str, list[Piece]] = {BOX: []}
        self.pieces: list[Piece] = []
        self.where: list[str] = []
        # By piece, like `where`: the slot that it began in, and the last seat to have held it.
        self.homes: list[str] = []
        self.holders: list[int | None] = []
        self.places: dict[int, Any] = {}
        self.shown: dict[int, int] = {}
        # The stretch of each pile that is shuffled: it has no order until a draw asks chance.
        self.shuffled: dict[str, tuple[int, int]] = {}
        self.out: tuple[int, ...] = ()
        self.awaited: tuple[int, ...] = ()
        self.is_wait_secret = False
        self.agenda: list[list[Any]] = []
        self.measures: list[tuple[str, int, int | None, int]] = []
        self.outcome: dict[str, Any] | None = None
        self.chances = 0
        self.is_unseen = False
        # Those of the slots as eyes were shut, for listeners.
        self.counts: dict[str, int] = {}
        self.listeners: list[tuple[int, Callable[[Event], None]]] = []
        for name, slot in slots.items():
            self._lay_out(name, slot)

    def _lay_out(self, name: str, slot: Slot) -> None:
        if slot.shape not in CARD_SHAPES:
            blank = {"counter": 0, "text": ""}.get(slot.shape)
            self.values[name] = blank if slot.start is None else slot.start
            return
        self.zones[name] = []
        for list_name, card in starting_rows(slot, self.rules):
            for _ in range(card.quantity):
                self._add(card, list_name, name)

    def _add(self, card: Card, list_name: str, slot: str) -> None:
        piece = copy_of(card, list_name, len(self.pieces))
        self.pieces.append(piece)
        self.where.append(slot)
        self.homes.append(slot)
        self.holders.append(self.owners.get(slot))
        self.zones[slot].append(piece)

    def copy(self) -> "State":
        twin = copy.copy(self)
        for name in _CHANGED_IN_PLACE:
            setattr(twin, name, getattr(self, name).copy())
        twin.zones = {name: cards.copy() for name, cards in self.zones.items()}
        twin.agenda = self.agenda.copy()
        twin.listeners = []
        return twin

    def fold(self, effects: Sequence[Sequence[Any]]) -> None:
        for name, *arguments in effects:
            _EFFECTS[name](self, *arguments)

    def set(self, name: str, value: Any) -> None:
        self.values[name] = value
        if self.listeners:
            self._tell(self.sees.get(name, 0), Event("set", name, value))

    def move(self, piece_id: int, to: str, at: Any = None, under: bool = False) -> None:
        piece, source, target = self.pieces[piece_id], self.where[piece_id], self.zones[to]
        cards = self.zones[source]
        index = cards.index(piece)
        del cards[index]
        if source in self.shuffled:
            low, high = self.shuffled.pop(source)
            low, high = low - (index < low), high - (index < high)
            if low < high:
                self.shuffled[source] = (low, high)
        if under:
            target.insert(0, piece)
            if to in self.shuffled:
                low, high = self.shuffled[to]
                self.shuffled[to] = (low + 1, high + 1)
        else:
            target.append(piece)
        self.where[piece_id] = to
        if to in self.owners:
            self.holders[piece_id] = self.owners[to]
        if at is not None:
            self.places[piece_id] = at
        elif self.places:
            self.places.pop(piece_id, None)
        if self.shown:
            self.shown.pop(piece_id, None)
            if source != BOX and self.slots[source].shape == "hand":
                # Or whoever was shown one card would learn whether that was the one to leave.
                self._forget(cards)
        if self.listeners:
            seen = self.sees[source] | self.sees[to]
            self._tell(seen, Event("move", to, card=piece, source=source, at=at, under=under))
            self._tell(~seen, Event("move", to, source=source, at=at, under=under))

    def show(self, piece_id: int, audience: int) -> None:
        self.shown[piece_id] = audience
        card, at = self.pieces[piece_id], self.places.get(piece_id)
        self._tell(audience, Event("show", self.where[piece_id], card=card, at=at))

    def shuffle(self, slot: str) -> None:
        cards = self.zones[slot]
        cards.sort(key=lambda piece: piece.id)
        if cards:
            self.shuffled[slot] = (0, len(cards))
        self._forget(cards)
        self._tell(ALL_BITS, Event("shuffle", slot))

    def open_to(self, slot: str, audience: int) -> None:
        self.sees = self.sees | {slot: audience}

    def wait_secretly(self, is_secret: bool) -> None:
        self.is_wait_secret = is_secret

    def unseen(self, begins: bool, keeps_shown: bool = False) -> None:
        self.is_unseen = begins
        if keeps_shown and self.listeners:
            self._tell_counts(begins)
        if begins and not keeps_shown:
            # A card that stayed known would show that it had not been touched.
            self.shown.clear()

    def _tell_counts(self, begins: bool) -> None:
        before, now = self.counts, {name: len(cards) for name, cards in self.zones.items()}
        self.counts = now if begins else {}
        if more := {
            name: now[name] - count for name, count in before.items() if now[name] != count
        }:
            self._tell(ALL_BITS, Event("count", "", more))

    def knock_out(self, seat: int, is_out: bool = True) -> None:
        others = tuple(each for each in self.out if each != seat)
        self.out = (*others, seat) if is_out else others

    def measure(self, name: str, value: int, seat: int | None = None, per: int = 1) -> None:
        self.measures.append((name, value, seat, per))

    def wait(self, seats: Sequence[int]) -> None:
        self.awaited = tuple(seats)

    def plan(self, agenda: list[list[Any]]) -> None:
        self.agenda = list(agenda)

    def finish(self, outcome: dict[str, Any]) -> None:
        self.outcome, self.awaited, self.agenda = outcome, (), []

    def param(self, name: str, value: Any) -> None:
        self.rules = replace(self.rules, params=self.rules.params | {name: value})

    def card(self, list_name: str, record: dict[str, Any]) -> None:
        card = msgspec.convert(record, Card)
        cards = [card if old.key == card.key else old for old in self.rules.lists[list_name]]
        self.rules = replace(self.rules, lists=self.rules.lists | {list_name: cards})
        for old in self.pieces:
            if (old.list_name, old.key) == (list_name, card.key):
                zone = self.zones[self.where[old.id]]
                zone[zone.index(old)] = self.pieces[old.id] = copy_of(card, list_name, old.id)

    def add(self, list_name: str, key: str, slot: str) -> None:
        card = next(card for card in self.rules.lists[list_name] if card.key == key)
        self._add(card, list_name, slot)

    def _forget(self, cards: Sequence[Piece]) -> None:
        if self.shown:
            for piece in cards:
                self.shown.pop(piece.id, None)

    def _tell(self, audience: int, event: Event) -> None:
        if not self.is_unseen:
            for bit, observe in self.listeners:
                if audience & bit:
                    observe(event)


# Stored logs use these names and the order of their arguments: add to them, never change them.
_EFFECTS: dict[str, Callable[..., None]] = {
    "set": State.set,
    "move": State.move,
    "show": State.show,
    "shuffle": State.shuffle,
    "sees": State.open_to,
    "secret_wait": State.wait_secretly,
    "unseen": State.unseen,
    "out": State.knock_out,
    "measure": State.measure,
    "wait": State.wait,
    "plan": State.plan,
    "finish": State.finish,
    "param": State.param,
    "card": State.card,
    "add": State.add,
    "say": lambda state, text, audience=ALL_BITS: None,
}
