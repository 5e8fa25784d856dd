"""Tables that agree with what a seat has seen. Nothing else of the real one gets into them."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from games.sheet.machine.faults import SheetFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import (
    AT,
    DOUBT,
    FIRST_NAME,
    FLAGS,
    HOLDER,
    PLAYER,
    ROUNDS_BEGUN,
    ROUTINE,
    TOLD,
    TURN,
    Frame,
)
from games.sheet.machine.values import Card, Player, Value
from games.sheet.search.memory import Memory
from games.sheet.search.playouts import Playout

# Secrets that a seat cannot know are taken from random games of its own, played up to this turn.
MOST_DONORS, DONOR_DECISIONS, DONOR_PATIENCE = 60, 4_000, 40


class Imagination:
    """For one decision. `real` runs the live form of the code, and `layout` has the quick one."""

    def __init__(
        self, real: Machine, seat: Player, memory: Memory, layout: Layout, rng: Random
    ) -> None:
        self.real, self.seat, self.memory, self.layout = real, seat, memory, layout
        bit, state = 1 << seat.index, real.state
        self.seen = {
            card: state[card.base] for card in layout.cards if real.who_sees_card(card) & bit
        }
        memory.look({place: len(state[place]) for place in layout.places}, self.seen)
        self._hidden_places = [
            p for p in layout.places if not all(c in self.seen for c in state[p])
        ]
        self._state = state.copy()
        self._stack = [self._translated(frame) for frame in real.stack]
        # What is in doubt: indexes of the state, and slots of the frames by their depth.
        self._secrets = self._doubted_secrets()
        self._names = [
            (depth, slot) for depth in range(len(real.stack)) for slot in self._doubted_names(depth)
        ]
        self._forget_hidden_values()
        notes = (i for i, held in layout.held.items() if held.holding.shape == "note")
        self._card_notes = [i for i in notes if self._hides_a_card(self._state[i])]
        self._card_names = [
            (depth, slot)
            for depth, frame in enumerate(self._stack)
            for slot in range(FIRST_NAME, len(frame))
            if self._hides_a_card(frame[slot])
        ]
        self._donors = self._fitting_donors(rng) if self._secrets or self._names else []

    def table(self, number: int, rng: Random) -> tuple[list[Value], list[Frame]]:
        """A state and a stack."""
        state, stack = self._state.copy(), [frame.copy() for frame in self._stack]
        if self._hidden_places:
            self._deal(state, self.memory.imagine(number, rng))
            stand_ins = StandIns(self, state, rng)
            for index in self._card_notes:
                state[index] = stand_ins.of(state[index])
            for depth, slot in self._card_names:
                stack[depth][slot] = stand_ins.of(stack[depth][slot])
        if self._donors:
            self._borrow(state, stack, self._donors[number % len(self._donors)])
        return state, stack

    def _translated(self, frame: Frame) -> Frame:
        routine = self.layout.program.routines[frame[ROUTINE].key]
        given = dict(zip(frame[ROUTINE].names, frame[FIRST_NAME:], strict=True))
        twin = routine.frame(frame[PLAYER], frame[FLAGS], *map(given.get, routine.names))
        stop = routine.stops[self.real.layout.program.stops[frame[AT]].name]
        twin[AT] = stop.block
        if stop.move and stop.move.all_in:
            answers = twin[stop.move.answers_slot]
            twin[stop.move.answers_slot] = tuple(each for each in answers if each[0] is self.seat)
        return twin

    def _doubted_secrets(self) -> list[int]:
        real, bit = self.real, 1 << self.seat.index
        secrets = [index for index, held in self.layout.held.items() if held.holding.is_secret]
        told = {
            (key, owner): value
            for key, owner, audience, value in (real.stack[0][TOLD] or () if secrets else ())
            if audience & bit
        }
        doubted = []
        for index in (each for each in secrets if real.who_doubts(each) & bit):
            holding, owner = self.layout.held[index]
            self._state[index] = told.get((holding.key, owner), self.layout.start[index])
            doubted += [] if (holding.key, owner) in told else [index]
        return doubted

    def _doubted_names(self, depth: int) -> list[int]:
        frame, twin = self.real.stack[depth], self._stack[depth]
        doubted = [
            FIRST_NAME + twin[ROUTINE].names.index(name.removeprefix(DOUBT))
            for name, doubt in zip(frame[ROUTINE].names, frame[FIRST_NAME:], strict=True)
            if name.startswith(DOUBT) and (doubt or 0) >> self.seat.index & 1
        ]
        for slot in doubted:
            twin[slot] = None
        return doubted

    def _forget_hidden_values(self) -> None:
        """A change to a card that it has never seen would tell which card that is."""
        for index, (holding, owner) in self.layout.held.items():
            if (
                isinstance(owner, Card)
                and not holding.is_place
                and owner not in self.memory.ever_seen
            ):
                self._state[index] = self.layout.start[index]

    def _hides_a_card(self, value: Value) -> bool:
        if type(value) is tuple:
            return any(map(self._hides_a_card, value))
        return type(value) is Card and value not in self.seen

    def _deal(self, state: list[Value], piles: dict[int, list[Card]]) -> None:
        real = self.real.state
        for place in self._hidden_places:
            state[place] = tuple(piles[place])
            # Who last held a card goes with its position, which is what everyone followed.
            for card, there in zip(piles[place], real[place], strict=True):
                state[card.base], state[card.base + HOLDER] = place, real[there.base + HOLDER]

    def _fitting_donors(self, rng: Random) -> list[Playout]:
        """Those that best agree with the secrets that the seat does know, such as its own team."""
        layout, donors, left = self.layout, list[Playout](), DONOR_DECISIONS
        for _ in range(MOST_DONORS):
            donor = Playout(layout, rng)
            with suppress(SheetFault):
                left -= self._play_up_to_here(donor, left)
                donors.append(donor)
            if left <= 0:
                break
        doubted = {layout.held[index].holding for index in self._secrets}
        known = [
            i
            for i, held in layout.held.items()
            if held.holding in doubted and i not in self._secrets
        ]
        agreement = [sum(donor.state[i] == self._state[i] for i in known) for donor in donors]
        return [
            donor
            for donor, agrees in zip(donors, agreement, strict=True)
            if agrees == max(agreement)
        ]

    def _play_up_to_here(self, donor: Playout, most: int) -> int:
        donor.start(self.layout.program.flow)
        made, patience, here = 0, DONOR_PATIENCE, self._state
        while donor.outcome is None and made < max(most, 2 * DONOR_PATIENCE) and patience:
            if donor.state[TURN] >= here[TURN] and donor.state[ROUNDS_BEGUN] >= here[ROUNDS_BEGUN]:
                top, mine = donor.stack[-1], self._stack[-1]
                if top[AT] is mine[AT] and top[PLAYER] is mine[PLAYER]:
                    break
                patience -= 1
            made += donor.play_at_random(1)
        return made + 1

    def _borrow(self, state: list[Value], stack: Sequence[Frame], donor: Playout) -> None:
        for index in self._secrets:
            state[index] = donor.state[index]
        for depth, slot in self._names:
            if depth < len(donor.stack) and donor.stack[depth][ROUTINE] is stack[depth][ROUTINE]:
                stack[depth][slot] = donor.stack[depth][slot]


class StandIns:
    """For each real card that the seat cannot see, another from the same imagined place."""

    def __init__(self, imagination: Imagination, state: list[Value], rng: Random) -> None:
        self._real, self._seen, self._state, self._rng = (
            imagination.real.state,
            imagination.seen,
            state,
            rng,
        )
        self._chosen: dict[Card, Card] = {}
        self._spare: dict[int, list[Card]] = {}

    def of(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self.of, value))
        if type(value) is not Card or value in self._seen:
            return value
        if value not in self._chosen:
            place = self._real[value.base]
            if place not in self._spare:
                self._spare[place] = [c for c in self._state[place] if c not in self._seen]
            spare = self._spare[place]
            self._chosen[value] = spare.pop(int(self._rng.random() * len(spare)))
        return self._chosen[value]
