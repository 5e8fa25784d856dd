"""Each camel's exact chances in a leg, from every order and face of the unused dice."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import factorial, gcd, prod
from typing import NamedTuple

from games.samples.camel_up.track import Race, moved

# Faces, each with its weight. A die that has been used is empty.
Die = tuple[tuple[int, int], ...]
# One whole number counts both places, which halves the cache: firsts lie above this bit.
FIRSTS = 64


class Odds(NamedTuple):
    """Counts of equally likely ways for the leg to go."""

    first: int
    second: int
    other: int


def leg_odds(
    race: Race, unused: Mapping[str, Sequence[int]], pushes: Mapping[int, int], spaces: int
) -> dict[str, Odds]:
    dice = tuple(_die(unused.get(camel, ())) for _, camel in race)
    counts = _from_here([space for space, _ in race], dice, tuple(sorted(pushes.items())), spaces)
    odds = {}
    for (_, camel), count in zip(race, counts, strict=True):
        first, second = divmod(count, 1 << FIRSTS)
        odds[camel] = Odds(first, second, _ways(dice) - first - second)
    return odds


@lru_cache(maxsize=64)
def _weighted(faces: tuple[int, ...]) -> Die:
    common = gcd(*map(faces.count, faces))
    return tuple((face, faces.count(face) // common) for face in sorted(set(faces)))


def _die(faces: Sequence[int]) -> Die:
    return _weighted(tuple(faces))


def _ways(dice: Sequence[Die]) -> int:
    sizes = [sum(weight for _, weight in die) for die in dice if die]
    return factorial(len(sizes)) * prod(sizes)


def _from_here(
    places: Sequence[int], dice: tuple[Die, ...], tiles: tuple[tuple[int, int], ...], end: int
) -> tuple[int, ...]:
    """Camels are known only by rank, and spaces are counted from the last camel, so that most
    positions have been seen before."""
    reach = sum(die[-1][0] + bool(tiles) for die in dice if die)
    if not reach or places[-1] > end:
        ways = _ways(dice)
        return (*[0] * (len(places) - 2), ways, ways << FIRSTS)
    last = places[0]
    ahead = tuple([(space - last, push) for space, push in tiles if space > last])
    end = min(end, places[-1] + reach)
    return _counts(tuple([place - last for place in places]), dice, ahead, end - last)


@lru_cache(maxsize=1 << 17)
def _counts(
    places: tuple[int, ...], dice: tuple[Die, ...], tiles: tuple[tuple[int, int], ...], end: int
) -> tuple[int, ...]:
    race = [(place, rank) for rank, place in enumerate(places)]
    counts, pushes = [0] * len(places), dict(tiles)
    for rolled, die in enumerate(dice):
        left = (*dice[:rolled], (), *dice[rolled + 1 :])
        for face, weight in die:
            after, ranks = zip(*moved(race, rolled, face, pushes), strict=True)
            onward = _from_here(after, tuple([left[rank] for rank in ranks]), tiles, end)
            for rank, count in zip(ranks, onward, strict=True):
                counts[rank] += weight * count
    return tuple(counts)
