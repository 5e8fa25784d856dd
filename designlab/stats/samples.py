"""What was observed on one side of a comparison, and how it is boiled down to sittings."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class CountedPlay(NamedTuple):
    """A playtest, as far as statistics and charts need to know it."""

    key: Hashable
    # Equal for the plays of one group on one day.
    sitting: Hashable
    players: int | None = None
    label: str = ""
    url: str = ""
    # Why it is shown but not counted, such as "abandoned". Empty for a play that counts.
    set_aside: str = ""
    is_dated: bool = True

    def aside(self, reason: str) -> "CountedPlay":
        return self._replace(set_aside=reason)


class Observation(NamedTuple):
    """One tester's answer, or one fact about a play. A blank is no observation."""

    play: CountedPlay
    value: float
    tester: Hashable | None = None


@dataclass(frozen=True)
class Sample:
    """One measure on one side: a version, or any other set of playtests with a label."""

    label: str
    observations: tuple[Observation, ...]

    def where(self, keep: Callable[[Observation], bool]) -> "Sample":
        return Sample(self.label, tuple(filter(keep, self.observations)))

    def by_play(self) -> dict[CountedPlay, float]:
        plays = grouped(self.observations, lambda seen: seen.play)
        return {play: fmean([seen.value for seen in group]) for play, group in plays.items()}

    def by_sitting(self) -> list[list[float]]:
        """Each sitting's values, in the order of play. One table's results move together."""
        sittings = grouped(self.observations, lambda seen: seen.play.sitting)
        return [[seen.value for seen in group] for group in sittings.values()]


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def one_sided_regulars(a: Sample, b: Sample) -> set[Hashable]:
    """Testers who answered at several sittings of one side and at none of the other.

    Their taste would be counted again and again as if it were the version's doing.
    """
    sittings_a, sittings_b = _sittings_by_tester(a), _sittings_by_tester(b)
    return {
        tester
        for own, other in ((sittings_a, sittings_b), (sittings_b, sittings_a))
        for tester, count in own.items()
        if count > 1 and tester not in other
    }


def best_player_count(*sides: Sample) -> int | None:
    """The player count at which the thinnest side has the most sittings."""

    def evidence(players: int | None) -> tuple[int, int, int]:
        sizes = [len(at_player_count(side, players).by_sitting()) for side in sides]
        return min(sizes), sum(sizes), players or 0

    counts = {seen.play.players for side in sides for seen in side.observations}
    return max(counts, key=evidence, default=None)


def at_player_count(sample: Sample, players: int | None) -> Sample:
    return sample.where(lambda seen: seen.play.players == players)


def _sittings_by_tester(sample: Sample) -> dict[Hashable, int]:
    return {
        tester: len({seen.play.sitting for seen in group})
        for tester, group in grouped(sample.observations, lambda seen: seen.tester).items()
        if tester is not None
    }
