"""Tune's search: which value to play next, and whether fresh games confirm the best.

The best of several values always looks better than it is, so only fresh games can confirm it.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from designlab.stats.balance import readings
from designlab.stats.balance.lengths import mean_length
from designlab.stats.methods import Estimate, wilson
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, Tally

# A rate within so many points meets its aim, and a length within this part of it, or half a unit.
RATE_TOLERANCE, LENGTH_TOLERANCE = 0.05, 0.1
# Games of each value at first, of the best before it is confirmed, and to confirm it.
FIRST_GAMES = 12
RATE_GAMES, LENGTH_GAMES = (200, 600), (40, 120)
SEARCH_SECONDS, CONFIRM_SECONDS = 120, 60
FEWEST_TO_CONFIRM, MOST_CONFIRMED, MOST_VALUES = 30, 3, 24
# A value is no answer if more than this share of its games never end or hit a fault.
MOST_UNFINISHED = 0.02
# In tolerances: an interval that reaches farther than this each way confirms nothing.
MOST_DOUBT = 2
# Of the value that there is now.
FACTORS = ("0.25", "0.5", "0.75", "1.25", "1.5", "2", "3")
STEPS_FROM_ZERO = (-4, -2, -1, 1, 2, 4, 8)

Phase = Literal["search", "confirm"]


class Aim(Struct, frozen=True):
    kind: Literal["seats", "length", "win_rate"]
    # A mean length, or a rate from 0 to 1.
    target: float = 0
    # Of a length: "rounds", "turns" or "moves".
    unit: str = ""


class TuningEvidence(Struct, omit_defaults=True):
    # By value.
    search: dict[str, Evidence] = {}
    confirm: dict[str, Evidence] = {}
    # Why the referee cannot play a value.
    refused: dict[str, str] = {}

    @property
    def games(self) -> int:
        return sum(each.games for each in (*self.search.values(), *self.confirm.values()))

    def of(self, phase: Phase) -> dict[str, Evidence]:
        return self.search if phase == "search" else self.confirm

    def add(self, other: "TuningEvidence") -> None:
        for own, more in ((self.search, other.search), (self.confirm, other.confirm)):
            for value, evidence in more.items():
                own.setdefault(value, Evidence()).add(evidence)
        self.refused |= other.refused


def merged_tuning(*parts: TuningEvidence) -> TuningEvidence:
    whole = TuningEvidence()
    for part in parts:
        whole.add(part)
    return whole


class ValueTried(NamedTuple):
    """What one value's games came to. Misses and doubts are in tolerances, so 1 is just enough."""

    games: int
    # A length, a win rate, or the share of the side that is farthest from fair.
    estimate: Estimate | None = None
    side: str = ""
    target: float = 0
    miss: float = float("inf")
    doubt: float = 0
    # Whether it is over the aim. For seats, whether the first wins more than the last.
    is_over: bool = False
    is_broken: bool = False


def outcome_of(aim: Aim, evidence: Evidence) -> ValueTried:
    if not (outline := evidence.outline) or not (tally := evidence[outline.even()]).games:
        return ValueTried(0)
    target, side, tolerance = aim.target, "", RATE_TOLERANCE
    if aim.kind == "length":
        estimate, tolerance = mean_length(tally, aim.unit), max(0.5, LENGTH_TOLERANCE * target)
    elif aim.kind == "win_rate":
        estimate = (
            wilson(tally.count(topics.WON) / WHOLE, tally.games) if outline.is_together else None
        )
    elif (groups := readings.seat_groups(outline, tally)) and _is_decisive(tally):
        shares, decided = groups[0], tally.count(topics.DECIDED)
        target = 1 / len(shares)
        side = max(
            shares, key=lambda n: (abs(shares[n] * len(shares) - decided * WHOLE), shares[n])
        )
        estimate = wilson(shares[side] / WHOLE, decided)
    else:
        estimate = None
    is_broken = readings.unfinished(tally) > MOST_UNFINISHED * tally.games
    if estimate is None:
        return ValueTried(tally.games, is_broken=is_broken)
    is_over = estimate.value > target
    if side:
        first, *_, last = shares.values()
        is_over = first > last
    miss, doubt = abs(estimate.value - target), (estimate.high - estimate.low) / 2
    return ValueTried(
        tally.games, estimate, side, target, miss / tolerance, doubt / tolerance, is_over, is_broken
    )


def _is_decisive(tally: Tally) -> bool:
    """To make nearly every game a draw is no way to even the seats."""
    return tally.count(topics.DECIDED) > tally.games / 4


def _is_hopeful(tried: ValueTried) -> bool:
    """It is asked after every few games, and a no is for good, so a bad start is forgiven."""
    doubts = 2.5 if tried.games < 4 * FIRST_GAMES else 1.5
    return tried.miss - doubts * tried.doubt < 1


class ValueSearch:
    def __init__(self, aim: Aim, now: str, is_count: bool, evidence: TuningEvidence) -> None:
        """A count is never below 0."""
        self.aim, self.evidence, self.is_count = aim, evidence, is_count
        self.now = Decimal(now)
        self.step = Decimal(1).scaleb(-len(now.partition(".")[2]))
        self.searched = {value: outcome_of(aim, each) for value, each in evidence.search.items()}
        self.confirmed = {value: outcome_of(aim, each) for value, each in evidence.confirm.items()}
        self.search_games, self.confirm_games = LENGTH_GAMES if aim.kind == "length" else RATE_GAMES

    def _text(self, number: Decimal) -> str:
        return f"{number.quantize(self.step) + 0:f}"

    @property
    def present(self) -> str:
        return self._text(self.now)

    def first_values(self) -> list[str]:
        """The nearest first. A number keeps its sign and its decimal places."""
        near = [self.now + n * self.step for n in ((-2, -1, 1, 2) if self.now else STEPS_FROM_ZERO)]
        spread = [self.now * Decimal(factor) for factor in FACTORS] if self.now else []
        is_large = abs(self.now) > 12 * self.step
        numbers = [self.now, *spread, *([] if is_large else [*near, Decimal(0)])]
        allowed = [n for n in numbers if n * self.now >= 0 and not (self.is_count and n < 0)]
        return list(
            dict.fromkeys(map(self._text, sorted(allowed, key=lambda n: abs(n - self.now))))
        )

    def _usable(self) -> dict[str, ValueTried]:
        return {v: o for v, o in self.searched.items() if o.estimate and not o.is_broken}

    def _further_values(self) -> Iterator[str]:
        """Between two that lie on either side of the aim, or else beyond an end that is best."""
        usable = self._usable()
        ordered = sorted(usable, key=Decimal)
        crossings = [(a, b) for a, b in pairwise(ordered) if usable[a].is_over != usable[b].is_over]
        for low, high in crossings:
            if min(usable[low].miss, usable[high].miss) > 0.5:
                yield self._text((Decimal(low) + Decimal(high)) / 2)
        if len(ordered) > 2 and not crossings:
            for end, other in ((ordered[0], ordered[-1]), (ordered[-1], ordered[0])):
                beyond = 2 * Decimal(end) - Decimal(other)
                if self.is_count or beyond * self.now < 0:
                    beyond = Decimal(end) / 2 if abs(Decimal(end)) < abs(self.now) else abs(beyond)
                is_nearer = usable[end].miss + usable[end].doubt < usable[other].miss
                if is_nearer and usable[end].miss > 1:
                    yield self._text(beyond)

    def _rank(self, value: str) -> tuple[float, Decimal]:
        """Of values that do about as well, the least change is best."""
        outcome, change = self.searched[value], abs(Decimal(value) - self.now)
        return max(
            outcome.miss, 0.5 if change else 0
        ) if change or outcome.miss > 0.8 else 0, change

    def _spent(self, phase: Phase, value: str | None = None) -> float:
        parts = self.evidence.of(phase).items()
        return sum(each.cpu_milliseconds for own, each in parts if value in (None, own)) / 1_000

    def _to_search(self) -> str | None:
        if self.evidence.confirm or self._spent("search") >= SEARCH_SECONDS:
            return None
        for values in (self.first_values(), list(self.searched), self._further_values()):
            for value in values:
                is_known = value in self.searched
                is_hopeless = value in self.evidence.refused or (
                    is_known and self.searched[value].is_broken
                )
                is_due = (
                    self.searched[value].games < FIRST_GAMES * (5 if value == self.present else 1)
                    if is_known
                    else len(self.searched) < MOST_VALUES
                )
                has_time = self._spent("search", value) < SEARCH_SECONDS / 10
                if is_due and has_time and not is_hopeless:
                    return value
        usable = self._usable()
        hopeful = [value for value, each in usable.items() if _is_hopeful(each)]
        ready = [value for value in hopeful if usable[value].games >= self.search_games]
        if any(usable[value].miss < 0.6 for value in ready):
            hopeful = [
                value for value in hopeful if value == self.present and usable[value].miss < 1
            ]
        waiting = [value for value in hopeful if value not in ready]
        return min(waiting, key=lambda v: (usable[v].miss - usable[v].doubt / 2, v), default=None)

    def is_settled(self, value: str) -> bool:
        """Its fresh games are all played, or have clearly failed."""
        outcome = self.confirmed[value]
        has_failed = outcome.games >= FEWEST_TO_CONFIRM and outcome.miss - 1.5 * outcome.doubt > 1
        is_over = (
            outcome.games >= self.confirm_games or self._spent("confirm", value) >= CONFIRM_SECONDS
        )
        return has_failed or is_over

    def answer(self) -> str | None:
        """A value that fresh games have confirmed."""
        good = [
            value
            for value, each in self.confirmed.items()
            if self.is_settled(value) and not each.is_broken
            if each.games >= FEWEST_TO_CONFIRM and each.miss <= 1 and each.doubt <= MOST_DOUBT
        ]
        return min(good, key=lambda v: (v != self.present, self.confirmed[v].miss, v), default=None)

    def nearest(self) -> str | None:
        usable = self._usable()
        return min(usable, key=lambda v: (usable[v].miss + usable[v].doubt / 2, v), default=None)

    def next_games(self) -> tuple[Phase, str] | None:
        if (value := self._to_search()) is not None:
            return "search", value
        if self.answer() is not None:
            return None
        if unsettled := [value for value in self.confirmed if not self.is_settled(value)]:
            return "confirm", min(unsettled)
        usable = self._usable()
        most = min(self.search_games, max((each.games for each in usable.values()), default=0))
        left = [v for v, o in usable.items() if v not in self.confirmed and o.miss - o.doubt < 1]
        if not left or len(self.confirmed) >= MOST_CONFIRMED:
            return None
        return "confirm", min(left, key=lambda v: (usable[v].games < most, self._rank(v)))

    def progress(self) -> float:
        if not (coming := self.next_games()):
            return 1.0
        phase, value = coming
        if phase == "search":
            games = sum(each.games for each in self.searched.values())
            usual = 3 * self.search_games + 10 * FIRST_GAMES
            return 0.6 * min(1, max(games / usual, self._spent(phase) / SEARCH_SECONDS))
        games = self.confirmed[value].games if value in self.confirmed else 0
        done = max(games / self.confirm_games, self._spent(phase, value) / CONFIRM_SECONDS)
        return 0.6 + 0.39 * min(1, done)
