"""A sheet's game as a balance report watches it, and how it keeps a card from a seat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from games.balance.evidence import CARD, Trial
from games.balance.stage import Stage
from games.sheet.machine.answers import OrNone, Sets
from games.sheet.machine.choices import Choice
from games.sheet.machine.program import TURN
from games.sheet.machine.values import Card, Item, Player, Row, Value
from games.sheet.search.candidates import Answer
from games.sheet.search.sightings import Witness

# Of one question's answers, no more are looked through.
MOST_ANSWERS = 500
MOST_MOMENTS = 400


class Watched(Witness):
    def __init__(self, stage: Stage, trial: Trial, seed: str, apart: Sequence[int]) -> None:
        super().__init__(stage.layout, Random(f"{seed}:table"))
        self.stage, self.subject = stage, trial.subject
        self.denied = apart if trial.setting == "denial" else ()
        self.insists = trial.setting == "insisting"
        # Cards that lie where a shuffle left them, so that nobody knows where.
        self._shuffled: set[Card] = set()
        # By subject, as `topics.py` has them.
        self.offered: set[str] = set()
        self.met = set(stage.in_own_sets)
        self.priced_out: set[str] = set()
        self.used: set[str] = set()
        self.held: set[str] = set()
        self.contested: Counter[str] = Counter()
        self.taken: Counter[str] = Counter()
        self.by_chance: dict[str, float] = defaultdict(float)
        self.holders: dict[str, set[int]] = defaultdict(set)
        self._choosers: dict[str, set[int]] = defaultdict(set)
        # The table whenever all have had as many goes, by rounds, by turns and by decisions.
        self.moments: tuple[list[list[Value]], ...] = ([], [], [])
        # By player: the subjects that are open to them now, among other answers.
        self._contest: dict[Player, dict[str, Item | None]] = {}
        self._answer_counts: dict[Player, int] = {}
        self._decisions = 0

    def begin_round(self) -> None:
        self._keep_moment(0)
        super().begin_round()

    def begin_turn(self) -> None:
        if self.state[TURN] % len(self.layout.everyone) == 0:
            self._keep_moment(1)
        super().begin_turn()

    def _keep_moment(self, clock: int) -> None:
        if self.stage.yardsticks and len(self.moments[clock]) < MOST_MOMENTS:
            self.moments[clock].append(self.state.copy())

    def mix(self, place: int) -> None:
        super().mix(place)
        if self.denied and self.layout.held[place].holding.is_face_down:
            self._shuffled.update(self.state[place])

    def put(self, card: Card, place: int, under: bool = False) -> None:
        self._shuffled.discard(card)
        if place in self.layout.holders:
            self.met.add(CARD + card.name)
        super().put(card, place, under)

    def put_top(self, source: int, place: int) -> Card:
        taker = self.layout.holders.get(place)
        if place in self.stage.event_places and self.state[TURN]:
            taker = self.player
        if taker and taker.index in self.denied:
            self._bury(source)
        card = super().put_top(source, place)
        if taker:
            self.met.add(CARD + card.name)
            self.holders[CARD + card.name].add(taker.index)
        return card

    def _bury(self, pile: int) -> None:
        """A denied card changes places with any other of the shuffle, and is left to the rest."""
        cards = list(self.state[pile])
        if CARD + cards[-1].name == self.subject and self._is_unknown(cards[-1]):
            name = cards[-1].name
            others = [n for n, c in enumerate(cards) if c.name != name and self._is_unknown(c)]
            if others:
                at = self.rng.choice(others)
                cards[at], cards[-1] = cards[-1], cards[at]
                self.state[pile] = tuple(cards)

    def _is_unknown(self, card: Card) -> bool:
        return card in self._shuffled and not self.who_sees_card(card)

    def look_at_choices(self) -> None:
        """Before each decision."""
        if self._decisions % len(self.layout.everyone) == 0:
            self._keep_moment(2)
        self._decisions += 1
        self._contest, self._answer_counts = {}, {}
        for choice in self.choices:
            player, items = choice.player, list(_items_in(choice.by_group))
            cards = {
                self.stage.subject_of(item): item for item in items if self._sees(player, item)
            }
            found: dict[str, Item | None] = {key: item for key, item in cards.items() if key}
            self.offered.update(filter(None, map(self.stage.subject_of, items)))
            self._note_prices(choice, items)
            is_optional = any(question.is_optional for question in choice.option.questions)
            count = max(1, len(found) + is_optional)
            if option := self.stage.reading.option_keys.get(choice.option.measure):
                self.offered.add(option)
                found[option] = None
            if not choice.option.routine:
                self._contest.setdefault(player, {}).update(found)
                self._answer_counts[player] = self._answer_counts.get(player, 0) + count

    def _note_prices(self, choice: Choice, items: Sequence[Item]) -> None:
        if any(question.line in self.stage.reading.priced for question in choice.option.questions):
            for place in {self.state[item.base] for item in items if type(item) is Card}:
                self.priced_out.update(CARD + card.name for card in self.state[place])

    def _sees(self, player: Player, item: Item) -> bool:
        return type(item) is Row or bool(self.who_sees_card(item) >> player.index & 1)

    def _rivals(self, player: Player, item: Item | None) -> int:
        """How many answers an option or a card is one of."""
        if item is None:
            return sum(c.player is player and not c.option.routine for c in self.choices)
        return self._answer_counts[player]

    def _subjects_in(self, answer: Answer) -> set[str | None]:
        option = self.stage.reading.option_keys.get(answer.choice.option.measure)
        return {option, *map(self.stage.subject_of, _items_in(answer.values))}

    def is_forbidden(self, answer: Answer) -> bool:
        """The `Denial` of a seat that is set apart."""
        player = answer.choice.player
        if self.subject not in self._contest.get(player, ()):
            return False
        item, is_in = self._contest[player][self.subject], self.subject in self._subjects_in(answer)
        if self.insists:
            return not is_in
        is_deniable = item is None or self.stage.is_gained_by_choice(item, player, self.state)
        return is_in and is_deniable and self._rivals(player, item) > 1

    def had_anyway(self) -> bool:
        """To draw a card of one's own set, and never to play it, is still to do without."""
        is_played = self.subject in self.stage.in_own_sets and self.subject in self.offered
        return not (self._choosers if is_played else self.holders)[self.subject].isdisjoint(
            self.denied
        )

    def note_answer(self, answer: Answer) -> None:
        player, given = answer.choice.player, self._subjects_in(answer)
        self.used.update(filter(None, given))
        for key, item in () if answer.choice.option.routine else self._contest[player].items():
            is_taken = key in given
            if is_taken and (
                item is None or self.stage.is_gained_by_choice(item, player, self.state)
            ):
                self.holders[key].add(player.index)
                self._choosers[key].add(player.index)
            if (rivals := self._rivals(player, item)) > 1:
                self.contested[key] += 1
                self.taken[key] += is_taken
                self.by_chance[key] += 1 / rivals
                if item and self.stage.is_held(item, player, self.state):
                    self.held.add(key)


def _items_in(values: Iterable[Value]) -> Iterator[Item]:
    """The cards and rows, among answers or lists of them."""
    for value in values:
        kind = type(value)
        if kind is Card or kind is Row:
            yield value
        elif kind is tuple or kind is list:
            yield from _items_in(
                value if value and type(value[0]) is Card else value[:MOST_ANSWERS]
            )
        elif kind is Sets:
            yield from _items_in(value.items if value.most else ())
        elif kind is OrNone:
            yield from _items_in([value.answers])
