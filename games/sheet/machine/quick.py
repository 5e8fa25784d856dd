"""The machine for games that nobody watches, which moves cards in bulk."""

from games.sheet.machine.faults import LARGEST
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import BOX, HOLDER
from games.sheet.machine.values import Amount, Card, Value


class QuickMachine(Machine):
    __slots__ = ()

    def move(self, value: Value, place: int, under: bool = False, picked: bool = False) -> None:
        state = self.state
        if place >= self.layout.table_base and not under:
            if type(value) is Card and (source := state[base := value.base]) != BOX:
                if picked:
                    self._note_use(value, place)
                cards = state[source]
                at = cards.index(value)
                state[source] = cards[:at] + cards[at + 1 :]
                state[place] += (value,)
                state[base] = place
                if place in self.layout.holders:
                    state[base + HOLDER] = self.layout.holders[place]
                return None
            is_cards = type(value) is tuple and value and type(value[0]) is Card
            if is_cards and not picked and state[source := state[value[0].base]] is value:
                state[source] = ()
                return self._receive(value, place)
        super().move(value, place, under, picked)

    def draw(self, count: int, source: int, place: int) -> tuple[Card, ...]:
        cards = self.state[source]
        if source == place or place < self.layout.table_base or not 0 < count <= len(cards or ()):
            return super().draw(count, source, place)
        drawn: tuple[Card, ...] = cards[: -count - 1 : -1]
        self.state[source] = cards[:-count]
        self._receive(drawn, place)
        return drawn

    def add(self, index: int, amount: Amount) -> None:
        layout, total = self.layout, self.state[index]
        is_plain = type(total) is type(amount) is int and index not in layout.bounds
        if is_plain and -LARGEST <= total + amount <= LARGEST:
            self.state[index] = total + amount
        else:
            super().add(index, amount)

    def _receive(self, cards: tuple[Card, ...], place: int) -> None:
        state, holder = self.state, self.layout.holders.get(place)
        self.steps_left -= len(cards)
        state[place] += cards
        for card in cards:
            state[card.base] = place
            if holder:
                state[card.base + HOLDER] = holder
