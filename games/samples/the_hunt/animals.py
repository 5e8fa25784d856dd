"""The version's animals, and which of them a hand can catch."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from games.engine import Rules
from games.samples.the_hunt.deck import AnyCard
from games.samples.the_hunt.hands import LEFTOVER_PAIR, Shape, cards_for, lacking, shape_of

ANIMALS = "Animals"
NOTHING = "nothing"


class Animal(Struct, frozen=True):
    key: str
    name: str
    needs: str
    points: int


class Claim(Struct, frozen=True):
    """What one player takes at the end of a phase: one animal and one Pet at most."""

    animal: Animal | None = None
    pet: Animal | None = None

    @property
    def taken(self) -> list[Animal]:
        return [each for each in (self.animal, self.pet) if each]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.taken)

    @property
    def key(self) -> str:
        return "+".join(each.key for each in self.taken) or NOTHING

    @property
    def label(self) -> str:
        names = " with ".join(each.name for each in self.taken)
        return f"{names} ({self.points})" if names else "Nothing"


class Quarry:
    """All that can be caught under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        listed = [
            Animal(card.key, card.name, card.values["Needs"], card.values["Points"])
            for card in rules.lists[ANIMALS]
            if card.quantity
        ]
        self.ace: str = rules.params["ace"]
        self.animals = [animal for animal in listed if animal.needs != LEFTOVER_PAIR]
        self.pets = [animal for animal in listed if animal.needs == LEFTOVER_PAIR]
        self._held: dict[Shape, list[Animal]] = {}

    def animal(self, key: str) -> Animal:
        return next(animal for animal in self.animals if animal.key == key)

    def held(self, shape: Shape) -> list[Animal]:
        """The animals that a hand can catch, the most valuable first."""
        if shape not in self._held:
            lacks = lacking(shape, self.ace)
            caught = [animal for animal in self.animals if not lacks[animal.needs]]
            self._held[shape] = sorted(caught, key=lambda animal: -animal.points)
        return self._held[shape]

    def claims(self, hand: Sequence[AnyCard]) -> list[Claim]:
        """Every way to show this hand, the best first. Naming no animal is always one."""
        claims = [self._claim(hand, animal) for animal in [*self.held(shape_of(hand)), None]]
        return sorted(claims, key=lambda claim: -claim.points)

    def _claim(self, hand: Sequence[AnyCard], animal: Animal | None) -> Claim:
        used = cards_for(animal.needs, hand, self.ace) if animal else ()
        left = shape_of([card for card in hand if card not in used])
        has_pair = not lacking(left, self.ace)[LEFTOVER_PAIR]
        return Claim(animal, self.pets[0] if has_pair and self.pets else None)


@lru_cache(maxsize=16)
def quarry_of(rules: Rules) -> Quarry:
    return Quarry(rules)
