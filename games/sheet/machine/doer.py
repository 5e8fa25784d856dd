"""The sentences that change the table.

Each works through the primitives at the top, which a live table overrides to make its effects.
A place or a value is its index in the state, and one below `table_base` belongs to none.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from games.sheet.machine.answers import Answers, sample, size_of
from games.sheet.machine.arithmetic import as_list, as_number, as_whole
from games.sheet.machine.choices import answers_to
from games.sheet.machine.faults import Fault
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import BOX, HOLDER, PLAYERS, Frame, Question
from games.sheet.machine.reader import Reader, as_space
from games.sheet.machine.storing import fitted
from games.sheet.machine.values import Amount, Card, Player, Row, Team, Value, kind_of

# As the engine keeps one: a name, a whole number, a seat, and what to divide the number by.
Observation = tuple[str, int, int | None, int]


_NO_USE, _CURRENT = -1, -2


class Doer(Reader):
    __slots__ = ("observations", "random", "rng", "tallies", "uses")

    def __init__(self, layout: Layout, state: list[Value], rng: Random) -> None:
        super().__init__(layout, state)
        self.rng, self.random = rng, rng.random
        self.observations: list[Observation] = []
        # For the measures at the end: how often each option was taken, and each use of a card,
        # as its name and its user's seat.
        self.tallies: dict[str, int] = defaultdict(int)
        self.uses: list[tuple[str, int]] = []

    def store(self, index: int, value: Value) -> None:
        """Code that is not compiled for a live table may write to the state without this."""
        self.state[index] = value

    def put(self, card: Card, place: int, under: bool = False) -> None:
        state, base = self.state, card.base
        cards = state[source := state[base]]
        at = cards.index(card)
        state[source] = cards[:at] + cards[at + 1 :]
        state[place] = (card,) + state[place] if under else state[place] + (card,)
        state[base] = place
        if holder := self.layout.holders.get(place):
            state[base + HOLDER] = holder

    def put_top(self, source: int, place: int) -> Card:
        """There is one."""
        card: Card = self.state[source][-1]
        self.put(card, place)
        return card

    def mix(self, place: int) -> None:
        luck = self.random
        self.state[place] = tuple(sorted(self.state[place], key=lambda card: luck()))

    def throw(self, die: str, faces: Sequence[Value]) -> Value:
        return faces[int(self.random() * len(faces))]

    def pick_among(self, question: Question, answers: Answers) -> Value:
        """There is at least one."""
        return sample(answers, self.rng)

    def set_out(self, player: Player, is_out: bool) -> None:
        """It is a change."""
        still_in = self.state[PLAYERS]
        self.state[PLAYERS] = tuple(
            each for each in self.layout.everyone if (each in still_in) != (each is player)
        )

    def observe(self, name: str, number: Amount, seat: int | None = None, per: int = 1) -> None:
        self.record([observation(name, number, seat, per)])

    def record(self, observations: Sequence[Observation]) -> None:
        self.observations += observations

    def tally(self, name: str) -> None:
        self.tallies[name] = self.tallies.get(name, 0) + 1

    def show(self, items: Sequence[Value], audience: Sequence[Player] | None) -> None:
        """None is everyone. Nothing in the flat state depends on who has seen what."""

    def say(self, parts: Sequence[Value], audience: Sequence[Player] | None) -> None:
        """A str that is not `Words` is as written, and any other part fills a gap."""

    def assign(self, index: int, value: Value) -> None:
        if index >= self.layout.table_base:
            self.store(index, fitted(self.layout, index, value))

    def add(self, index: int, amount: Amount) -> None:
        """Also for `take`."""
        if index >= self.layout.table_base:
            self.store(index, fitted(self.layout, index, as_number(self.state[index]) + amount))

    def advance(self, index: int, amount: Value) -> None:
        steps = as_whole(amount)
        if space := as_space(self.state[index]):
            spaces, wanted = space.board.spaces, space.number - 1 + steps
            last = len(spaces) - 1
            self.store(
                index,
                spaces[wanted % len(spaces) if space.board.is_loop else max(0, min(wanted, last))],
            )

    def move(self, value: Value, place: int, under: bool = False, picked: bool = False) -> None:
        """Cards are `picked` if a player chose them, which can count as a use of them."""
        is_one = type(value) is Card and self.state[value.base] != BOX
        cards = [value] if is_one else self._movable(value)
        if place >= self.layout.table_base:
            for card in reversed(cards) if under else cards:
                if picked:
                    self._note_use(card, place)
                self.put(card, place, under)

    def draw(self, count: int, source: int, place: int) -> tuple[Card, ...]:
        state, drawn = self.state, list[Card]()
        if min(source, place) >= self.layout.table_base:
            while len(drawn) < count and (state[source] or self.refill(source)):
                self.spend(1)
                drawn.append(self.put_top(source, place))
        return tuple(drawn)

    def refill(self, place: int) -> bool:
        holding, owner = self.layout.held[place]
        if (refill := holding.refill) is None:
            return False
        if refill.owner == "table":
            owner = None
        elif owner and refill.owner != holding.owner:
            owner = self.state[owner.base] or self.layout.nobody
        if cards := self.state[self.layout.index(refill, owner)]:
            for card in self.scan(cards):
                self.put(card, place)
            self.mix(place)
        return bool(cards)

    def deal(self, draws: Sequence[tuple[int, int, int]]) -> None:
        for count, source, place in draws:
            self.draw(count, source, place)

    def pass_on(self, passes: Sequence[tuple[Value, int]]) -> None:
        for cards, place in passes:
            self.move(cards, place)

    def shuffle(self, place: int) -> None:
        if place >= self.layout.table_base and self.scan(self.state[place]):
            self.mix(place)

    def gather(self, place: int) -> None:
        layout, state = self.layout, self.state
        for card in self.scan(layout.cards):
            if layout.homes[card.index] == place and state[card.base] not in (place, BOX):
                self.put(card, place)

    def roll(self, count: int, die: str, faces: Sequence[Value]) -> tuple[Value, ...]:
        self.spend(max(count, 0))
        return tuple([self.throw(die, faces) for _ in range(count if faces else 0)])

    def pick(self, question: Question, frame: Frame, player: Player) -> Value:
        answers = answers_to(self, question, frame, player)
        return self.pick_among(question, answers) if size_of(answers) else None

    def knock_out(self, players: Sequence[Player], is_out: bool = True) -> None:
        for player in players:
            if (player in self.state[PLAYERS]) == is_out:
                self.set_out(player, is_out)

    def _movable(self, value: Value) -> list[Card]:
        cards = []
        for card in self.scan(as_list(value)):
            if type(card) is Row:
                raise Fault("A row of a card list cannot be moved. Move a card from a place.")
            if type(card) is not Card:
                raise Fault(f"Only cards can be moved, but this is {kind_of(card)}.")
            if self.state[card.base] != BOX:
                cards.append(card)
        return cards

    def _note_use(self, card: Card, place: int) -> None:
        layout, source = self.layout, self.state[card.base]
        if (user := layout.users.get(key := (source, place, layout.homes[card.index]))) is None:
            user = layout.users[key] = _user_of(layout, *key)
        if user != _NO_USE:
            self.uses.append((card.name, self.player.index if user == _CURRENT else user))

    @property
    def player(self) -> Player:
        """The current one."""
        raise NotImplementedError


def observation(name: str, number: Amount, seat: int | None = None, per: int = 1) -> Observation:
    if isinstance(number, int):
        return name, int(number), seat, per
    return name, int(number * 1_000), seat, per * 1_000


def _user_of(layout: Layout, source: int, place: int, home: int) -> int:
    """A use is playing a card from a hand or taking it from an open row, not passing it on."""
    (origin, owner), (target, taker) = layout.held[source], layout.held[place]
    if origin.shape == "hand":
        is_passed = isinstance(taker, (Player, Team)) and taker is not owner
        is_use = target.shape != "hand" and not (is_passed and target.is_face_down)
    else:
        is_use = origin.shape == "row" and (owner is None or source == home)
    if not is_use or place == source or (place == home and target.is_face_down):
        return _NO_USE
    return next((each.index for each in (owner, taker) if isinstance(each, Player)), _CURRENT)
