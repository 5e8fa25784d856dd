"""Where a seat thinks the cards are, from its sightings alone.

Cards that it cannot tell apart by anything it has seen are a cohort. A guess is a whole table of
cohorts, moved at random where the seat saw only a back, and mended when a face proves it wrong.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

from games.sheet.machine.layout import Layout
from games.sheet.machine.values import Card
from games.sheet.search.opening import opening_of
from games.sheet.search.passes import pass_at
from games.sheet.search.sightings import Changed, Moved, Shown, Shuffled, Sighting

GUESSES = 12


@dataclass(eq=False, slots=True)
class Cohort:
    cards: list[Card]
    # Where any of them might be.
    places: set[int]


# For each place, the cohort of each of its cards, the top one last.
Guess = dict[int, list[Cohort]]


class Memory:
    def __init__(self, layout: Layout, rng: Random) -> None:
        self.layout, self.rng = layout, rng
        piles, self._moves_to_skip = opening_of(layout)
        self._cohort = {card: Cohort([card], {at}) for at, cards in piles.items() for card in cards}
        start = {place: [self._cohort[card] for card in cards] for place, cards in piles.items()}
        self._cohorts = dict.fromkeys(self._cohort.values())
        self._guesses = [{p: pile.copy() for p, pile in start.items()} for _ in range(GUESSES)]
        self._twins: dict[object, list[Card]] = {}
        for card in layout.cards:
            self._twins.setdefault(id(card.listed), []).append(card)
        self.ever_seen: set[Card] = set()

    def take_in(self, sightings: Iterable[Sighting]) -> None:
        seen, at = list(sightings), 0
        while at < len(seen):
            sighting, at = seen[at], at + 1
            match sighting:
                case Moved() if self._moves_to_skip:
                    self._moves_to_skip -= 1
                case Moved() if moves := pass_at(self.layout, self._guesses[0], seen, at - 1):
                    self._pass(moves)
                    at += len(moves) - 1
                case Moved(source, place, Card() as card, is_under):
                    self._see(card, source)
                    self._move_known(card, source, place, is_under)
                case Moved(source, place, None, is_under):
                    self._move_unknown(source, place, is_under)
                case Shown(place, card):
                    self._see(card, place)
                case Shuffled(place):
                    self._shuffle(place)
                case Changed(more):
                    self._shift(more)

    def look(self, counts: Mapping[int, int], seen: Mapping[Card, int]) -> None:
        """At the table as it is, which also mends whatever was done unseen or by hand."""
        self._even_out(counts)
        fixed: set[Card] = set()
        for card, place in seen.items():
            self._see(card, place, fixed)
            fixed.add(card)

    def imagine(self, number: int, rng: Random) -> dict[int, list[Card]]:
        """A table that agrees with all that was seen: the cards of each place."""
        guess = self._guesses[number % GUESSES]
        dealt = {each: each.cards.copy() for each in self._cohorts}
        for cards in dealt.values():
            if len(cards) > 1:
                cards.sort(key=lambda card: rng.random())
        return {place: [dealt[each].pop() for each in pile] for place, pile in guess.items()}

    def _see(self, card: Card, place: int, fixed: Iterable[Card] = ()) -> None:
        """Afterwards it is a cohort of its own, which every guess has in this place."""
        self.ever_seen.add(card)
        if self._cohort[card].places == {place} and len(self._cohort[card].cards) == 1:
            return
        self._mistake_for_a_twin(card, place, fixed)
        old, own = self._cohort[card], Cohort([card], {place})
        for guess in self._guesses:
            if old not in guess[place]:
                self._mend(guess, old, place)
            pile = guess[place]
            pile[len(pile) - 1 - pile[::-1].index(old)] = own
        old.cards.remove(card)
        if not old.cards:
            del self._cohorts[old]
        self._cohort[card], self._cohorts[own] = own, None

    def _mistake_for_a_twin(self, card: Card, place: int, fixed: Iterable[Card]) -> None:
        """Nobody can tell two copies apart, so it is taken for the one likeliest to be here."""
        twins = [t for t in self._twins[id(card.listed)] if t not in fixed]
        here = [twin for twin in twins if place in self._cohort[twin].places]
        twin = min(here, key=lambda each: len(self._cohort[each].places), default=card)
        mine, theirs = self._cohort[card], self._cohort[twin]
        if mine is not theirs:
            mine.cards[mine.cards.index(card)], theirs.cards[theirs.cards.index(twin)] = twin, card
            self._cohort[card], self._cohort[twin] = theirs, mine

    def _mend(self, guess: Guess, cohort: Cohort, place: int) -> None:
        """Bring one of the cohort here, by swaps that leave every card where it might be."""
        sources = [each for each, pile in guess.items() if cohort in pile]
        came_by: dict[int, tuple[int, int] | None] = {place: None}
        waiting, end = deque([place]), None
        while waiting and end is None:
            pile = guess[here := waiting.popleft()]
            for at in self.rng.sample(range(len(pile)), len(pile)):
                for there in sorted(pile[at].places - came_by.keys()):
                    came_by[there] = (here, at)
                    waiting.append(there)
                    end = there if end is None and there in sources else end
        if end is None:
            self._force(guess, cohort, self.rng.choice(sources), place)
            return
        at = guess[end].index(cohort)
        while step := came_by[end]:
            guess[end][at], guess[step[0]][step[1]] = guess[step[0]][step[1]], cohort
            end, at = step

    def _force(self, guess: Guess, cohort: Cohort, source: int, place: int) -> None:
        """Something has happened unseen."""
        at, pile = guess[source].index(cohort), guess[place]
        if not pile:
            pile.append(guess[source].pop(at))
            return
        # What is surely here leaves last.
        other = max(range(len(pile)), key=lambda n: (len(pile[n].places), len(pile[n].cards), n))
        pile[other].places.add(source)
        guess[source][at], pile[other] = pile[other], cohort

    def _move_known(self, card: Card, source: int, place: int, is_under: bool) -> None:
        own = self._cohort[card]
        own.places = {place}
        for guess in self._guesses:
            guess[source].remove(own)
            guess[place].insert(0 if is_under else len(guess[place]), own)
        self._note_if_empty(source)

    def _move_unknown(self, source: int, place: int, is_under: bool = False) -> None:
        held = self.layout.held.get(source)
        is_from_the_top = bool(held and held.holding.shape == "pile")
        moved: set[Cohort] = set()
        for guess in self._guesses:
            if pile := guess[source]:
                cohort = pile.pop(-1 if is_from_the_top else int(self.rng.random() * len(pile)))
                guess[place].insert(0 if is_under else len(guess[place]), cohort)
                cohort.places.add(place)
                moved.add(cohort)
        # The top of a pile is sure only if every guess has the same there.
        for cohort in () if is_from_the_top and len(moved) < 2 else self._cohorts:
            if source in cohort.places:
                cohort.places.add(place)
        self._note_if_empty(source)

    def _pass(self, moves: Iterable[Moved]) -> None:
        routes, fixed = {}, set[Card]()
        for source, place, card, _ in moves:
            routes[source] = place
            if card:
                self._see(card, source, fixed)
                fixed.add(card)
        for guess in self._guesses:
            passed = {source: guess[source] for source in routes}
            guess |= {source: [] for source in routes}
            for source, place in routes.items():
                guess[place] += passed[source]
        for cohort in self._cohorts:
            cohort.places = {routes.get(place, place) for place in cohort.places}

    def _note_if_empty(self, place: int) -> None:
        if not any(guess[place] for guess in self._guesses):
            for cohort in self._cohorts:
                cohort.places.discard(place)

    def _shuffle(self, place: int) -> None:
        within = [each for each in self._cohorts if each.places == {place}]
        cards = sorted((card for each in within for card in each.cards), key=lambda c: c.index)
        merged = Cohort(cards, {place})
        for cohort in within:
            del self._cohorts[cohort]
        self._cohort |= dict.fromkeys(cards, merged)
        self._cohorts |= dict.fromkeys([merged] if cards else [])
        for guess in self._guesses:
            guess[place] = [each if each in self._cohorts else merged for each in guess[place]]
            self.rng.shuffle(guess[place])

    def _shift(self, more: Mapping[int, int]) -> None:
        sources = [place for place, count in sorted(more.items()) for _ in range(-count)]
        places = [place for place, count in sorted(more.items()) for _ in range(count)]
        self.rng.shuffle(places)
        for source, place in zip(sources, places, strict=False):
            self._move_unknown(source, place)

    def _even_out(self, counts: Mapping[int, int]) -> None:
        for guess in self._guesses:
            spare = [
                guess[place].pop(int(self.rng.random() * len(guess[place])))
                for place, count in counts.items()
                for _ in range(len(guess[place]) - count)
            ]
            for place, count in counts.items():
                for _ in range(count - len(guess[place])):
                    guess[place].append(spare.pop(int(self.rng.random() * len(spare))))
                    guess[place][-1].places.add(place)
