"""The loop of streets, as a version's lists lay it out."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine import Field, Number, Pick, Rules, Text
from games.samples.strays.steps import COLOURS

BOARD, ALLEYS, TOKENS = "Board", "Alleys", "House tokens"
SPACES = range(8, 41)
LISTS: dict[str, dict[str, Field]] = {
    BOARD: {"Street": Text(12), "Feature": Pick(["intersection", "hydrant"], least=0)},
    ALLEYS: {"From": Text(12), "To": Text(12)},
    TOKENS: {
        "Colour": Pick(COLOURS),
        "Value": Number(0, 99),
        "Space": Number(0, 999, optional=True),
    },
}


class Town:
    def __init__(self, rules: Rules) -> None:
        rows = [card.values for card in rules.lists[BOARD] for _ in range(card.quantity)]
        self.size = len(rows)
        self.street_of: list[str] = [row["Street"] for row in rows]
        self.features: list[str | None] = [row["Feature"] for row in rows]
        self.streets: dict[str, list[int]] = {}
        for space, street in enumerate(self.street_of):
            self.streets.setdefault(street, []).append(space)
        self.alleys: list[tuple[str, str]] = [
            (card.values["From"], card.values["To"])
            for card in rules.lists[ALLEYS]
            if card.quantity
        ]
        # A house stays a house after its token has gone.
        self.houses: dict[int, str] = {
            card.values["Space"]: card.values["Colour"]
            for card in rules.lists[TOKENS]
            if card.quantity and card.values["Space"] is not None
        }

    def entered(self, start: int, spaces: int) -> list[int]:
        """The hydrants that a move passes. A backward one passes none."""
        path = ((start + step) % self.size for step in range(1, spaces + 1))
        return [space for space in path if self.features[space] == "hydrant"]

    def across_alleys(self, space: int) -> list[int]:
        street = self.street_of[space]
        position = self.streets[street].index(space)
        linked = {end for alley in self.alleys if street in alley for end in alley} - {street}
        ends = (self.streets[end] for end in linked)
        return sorted(spaces[position] for spaces in ends if position < len(spaces))

    def intersection_behind(self, space: int) -> list[int]:
        behind = ((space - step) % self.size for step in range(1, self.size))
        return [each for each in behind if self.features[each] == "intersection"][:1]

    def closest(self, space: int, among: list[int]) -> list[int]:
        """Another space, either way round, and ahead on a tie."""
        ahead = sorted((each - space) % self.size for each in among if each != space)
        ahead.sort(key=lambda steps: min(steps, self.size - steps))
        return [(space + steps) % self.size for steps in ahead[:1]]


@lru_cache(maxsize=16)
def town_of(rules: Rules) -> Town:
    return Town(rules)


def town_problems(rules: Rules) -> Iterator[str]:
    town = town_of(rules)
    if town.size not in SPACES:
        yield f"{BOARD} has {town.size} spaces. It needs {SPACES[0]} to {SPACES[-1]}."
        return
    for card in rules.lists[ALLEYS]:
        for column, street in card.values.items():
            if card.quantity and street not in town.streets:
                yield f"{column} of “{card.name}” in {ALLEYS} is “{street}”, which is no Street."
    taken = set()
    for card in rules.lists[TOKENS]:
        space = card.values["Space"]
        if space is None or not card.quantity:
            continue
        cell = f"Space of “{card.name}” in {TOKENS} is “{space}”."
        if space >= town.size:
            yield f"{cell} The board ends at {town.size - 1}."
        elif space in taken or card.quantity > 1:
            yield f"{cell} A space holds only one token."
        taken.add(space)
