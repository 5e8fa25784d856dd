"""What a seat sees happen to the cards, and a machine that keeps a record of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from games.sheet.machine.knowing import EVERY_SEAT, seats_of
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import FLAGS, SECRETLY
from games.sheet.machine.values import Card, Item, Player, Value


class Moved(NamedTuple):
    source: int
    place: int
    # None if it stayed face down.
    card: Card | None
    is_under: bool = False


class Shown(NamedTuple):
    place: int
    card: Card


class Shuffled(NamedTuple):
    place: int


class Changed(NamedTuple):
    """How many more cards each place holds, which is all that shows of what was done secretly."""

    more: Mapping[int, int]


Sighting = Moved | Shown | Shuffled | Changed


class Witness(Machine):
    """For a simulated game with bots that search. Its program must be compiled as live."""

    def __init__(self, layout: Layout, rng: Random) -> None:
        super().__init__(layout, rng)
        # Each with the seats that saw it, and those that saw the card's face.
        self._record: list[tuple[Sighting, int, int]] = []
        self._shown: dict[Item, int] = {}
        self._secretly: Counter[int] = Counter()
        self._secret_mover = 0

    def sightings(self, seat: int, start: int) -> tuple[list[Sighting], int]:
        """A seat's since a point of the record, and the point that they lead up to."""
        self._tell_changes()
        return list(self._seen(1 << seat, start)), len(self._record)

    def _seen(self, bit: int, start: int) -> Iterator[Sighting]:
        for sighting, audience, faces in self._record[start:]:
            if audience & bit and isinstance(sighting, Moved) and not faces & bit:
                yield sighting._replace(card=None)
            elif audience & bit:
                yield sighting

    def who_sees_card(self, card: Item) -> int:
        return super().who_sees_card(card) | self._shown.get(card, 0)

    def put(self, card: Card, place: int, under: bool = False) -> None:
        source = self.state[card.base]
        faces = self.who_sees_place(source) | self.who_sees_place(place)
        self._note(Moved(source, place, card, under), faces)
        self._shown.pop(card, None)
        super().put(card, place, under)

    def mix(self, place: int) -> None:
        self._note(Shuffled(place))
        for card in self.state[place] if self._shown else ():
            self._shown.pop(card, None)
        super().mix(place)

    def show(self, items: Sequence[Value], audience: Sequence[Player] | None) -> None:
        for card in items:
            if isinstance(card, Card):
                self._shown[card] = self._shown.get(card, 0) | seats_of(audience)
                self._record.append((Shown(self.state[card.base], card), seats_of(audience), 0))

    def _note(self, sighting: Sighting, faces: int = 0) -> None:
        mover = 1 << self.player.index if self.stack[-1][FLAGS] & SECRETLY else 0
        if mover != self._secret_mover:
            self._tell_changes()
        self._secret_mover = mover
        if mover and isinstance(sighting, Moved):
            self._secretly.update({sighting.place: 1})
            self._secretly.update({sighting.source: -1})
        self._record.append((sighting, mover or EVERY_SEAT, faces))

    def _tell_changes(self) -> None:
        if more := {place: count for place, count in self._secretly.items() if count}:
            self._record.append((Changed(more), EVERY_SEAT & ~self._secret_mover, 0))
        self._secretly.clear()
