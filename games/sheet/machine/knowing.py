"""Which seats could not have worked a value out. It lets a bot tell what it may not use.

The code of a watched game reports here each card and secret that a formula reads. A doubt is a bit
for each such seat. The first frame keeps one for each secret declaration, whoever's it is, and
every frame keeps one beside each given name, so that they are stored with the position.
"""

from collections.abc import Sequence
from random import Random

from games.sheet.machine.doer import Doer
from games.sheet.machine.faults import MOST_PLAYERS
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import FLAGS, PLAYER, SECRETLY, TOLD, Frame
from games.sheet.machine.values import Card, Item, Player, Team, Value, Words

EVERY_SEAT = (1 << MOST_PLAYERS) - 1


def seats_of(audience: Sequence[Player] | None) -> int:
    return EVERY_SEAT if audience is None else sum(1 << player.index for player in audience)


class Knowing(Doer):
    __slots__ = ("_earlier_doubt", "_sentence_doubt", "stack")
    everybody = EVERY_SEAT

    def __init__(self, layout: Layout, state: list[Value], rng: Random) -> None:
        super().__init__(layout, state, rng)
        self.stack: list[Frame] = []
        # Of what this sentence has read, and of all else that was read since the last decision.
        self._sentence_doubt = self._earlier_doubt = 0

    def who_owns(self, owner: Item | None) -> int:
        if isinstance(owner, Team):
            return seats_of([p for p in self.layout.everyone if self.state[p.base] is owner])
        return 1 << owner.index if isinstance(owner, Player) else 0

    def who_sees_place(self, place: int) -> int:
        if (held := self.layout.held.get(place)) is None or held.holding.is_face_down:
            return 0
        is_private = held.holding.shape == "hand" and not held.holding.is_face_up
        return self.who_owns(held.owner) if is_private else EVERY_SEAT

    def who_sees_card(self, card: Item) -> int:
        return self.who_sees_place(self.state[card.base])

    def who_sees_value(self, index: int) -> int:
        holding, owner = self.layout.held[index]
        if not isinstance(owner, Card):
            return self.who_owns(owner) if holding.is_secret else self.everybody
        place = self.layout.held.get(self.state[owner.base])
        holders = self.who_owns(place.owner) if place else 0
        return self.who_sees_card(owner) & (holders if holding.is_secret else self.everybody)

    def who_doubts(self, index: int) -> int:
        """Of a secret value."""
        slot = self.layout.program.doubt_slots[self.layout.held[index].holding.key]
        return int(self.stack[0][slot] or 0) & ~self.who_sees_value(index)

    def forget_doubts(self) -> None:
        self._sentence_doubt = self._earlier_doubt = 0

    def next_sentence(self) -> None:
        self._earlier_doubt |= self._sentence_doubt
        self._sentence_doubt = 0

    def read_face(self, value: Value) -> Value:
        for card in value if type(value) is tuple else (value,):
            if type(card) is Card:
                self._sentence_doubt |= EVERY_SEAT & ~self.who_sees_card(card)
        return value

    def read_secret(self, index: int) -> Value:
        if index in self.layout.held and self.layout.held[index].holding.is_secret:
            self._sentence_doubt |= self.who_doubts(index)
        return self.state[index]

    def read_name(self, value: Value, doubt: int | None) -> Value:
        self._sentence_doubt |= doubt or 0
        return value

    def secrecy(self, even_from_the_player: bool = False) -> int | None:
        """Of an answer or of chance. No doubt is None, which a position leaves out."""
        frame = self.stack[-1]
        if not frame[FLAGS] & SECRETLY:
            return None
        return EVERY_SEAT if even_from_the_player else EVERY_SEAT & ~(1 << frame[PLAYER].index)

    def doubt(self, around: int | None = None) -> int | None:
        """Of what this sentence has worked out, with that of the conditions round it."""
        return self._sentence_doubt | (around or 0) | (self.secrecy() or 0) or None

    def changed_secret(self, slot: int, around: int | None) -> None:
        first = self.stack[0]
        first[slot] = (first[slot] or 0) | (self.doubt(around) or 0) | self._earlier_doubt or None

    def branch(
        self, holds: Value, own: int, around: int | None, changes: Sequence[Sequence[int]]
    ) -> Value:
        """What a branch could change is in doubt even if it is not taken.

        `changes` are the slots of those doubts, in this frame and in the first.
        """
        frame = self.stack[-1]
        frame[own] = doubt = self.doubt(around)
        for holder, slots in zip((frame, self.stack[0]), changes, strict=True):
            for slot in slots if doubt else ():
                holder[slot] = (holder[slot] or 0) | (doubt or 0)
        return holds

    def tell_secret(self, index: int, audience: Sequence[Player] | None) -> None:
        """It is kept as it is now, since they will not hear of a change."""
        if held := self.layout.held.get(index):
            about = (Words(held.holding.key), held.owner, seats_of(audience))
            earlier = [told for told in self.stack[0][TOLD] or () if told[:3] != about]
            self.stack[0][TOLD] = (*earlier, (*about, self.state[index]))

    def tell_name(self, slot: int, audience: Sequence[Player] | None) -> None:
        self.stack[-1][slot] = (self.stack[-1][slot] or 0) & ~seats_of(audience) or None
