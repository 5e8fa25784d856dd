"""The kinds of thing that can be compared, and how each is tested and spoken of."""

from dataclasses import dataclass, replace
from math import inf, log

from designlab.stats import wording


@dataclass(frozen=True)
class MeasureKind:
    # A verdict reads "3.3 {did} 1.1 {higher}" or "3.3 {may} {lower}".
    did: str = "was"
    may: str = "may be"
    lower: str = "lower"
    higher: str = "higher"
    least: float = -inf
    most: float = inf
    # Answered by testers, each with a taste of their own. Otherwise a fact about the play.
    answered: bool = False
    within_player_count: bool = False
    # A fact about one seat, whose observations name the tester who sat there.
    of_seat: int | None = None
    # Tested on logarithms, so that a change is a percentage.
    ratio: bool = False
    # Each play gives 0 or 1, which takes an exact test.
    exact: bool = False
    places: int = 1
    # The smallest change worth planning playtests for, and its name.
    notable: tuple[float, str] | None = None

    @property
    def is_share(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def show(self, value: float) -> str:
        if self.is_share:
            return wording.percent(value)
        if self.ratio:
            return wording.short_number(value if value < 10 else round(value))
        return wording.number(value, self.places)

    def show_change(self, change: float) -> str:
        if self.ratio:
            return wording.percent(abs(change))
        return wording.number(abs(change) * 100, 0) if self.is_share else self.show(abs(change))

    @property
    def change_unit(self) -> str:
        return " percentage points" if self.is_share else ""

    def direction(self, change: float) -> str:
        return self.lower if change < 0 else self.higher


RATING = MeasureKind(
    did="was rated", may="may be rated", least=1, most=5, answered=True, notable=(1, "one point")
)
# A tester's yes is 1 and any other answer 0.
YES_ANSWER = MeasureKind(least=0, most=1, answered=True, notable=(0.25, "25 percentage points"))
LENGTH = MeasureKind(
    lower="shorter",
    higher="longer",
    least=0,
    within_player_count=True,
    ratio=True,
    notable=(log(1.25), "25%"),
)
MINUTES_ANSWER = replace(LENGTH, answered=True, within_player_count=False)
COUNT_ANSWER = MeasureKind(least=0, answered=True)
# A score, a margin, a number of rounds.
AMOUNT = MeasureKind(within_player_count=True)
FIRST_SEATS_LEAD = replace(AMOUNT, of_seat=1)
# Something that happened in a play (1) or did not (0).
OUTCOME = MeasureKind(least=0, most=1, exact=True)
