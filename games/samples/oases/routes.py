"""Finding spots for de-stacked chips: for a finger, which is not exact, and for the bot."""

from collections.abc import Callable, Sequence
from math import acos, atan2, cos, dist, radians, sin

from games.samples.oases.ground import CHIP, Ground, Spot

Chain = list[Spot]
Allowed = Callable[[Spot], bool]

# Turns away from the straight line, the gentlest first.
TURNS = [radians(side * turn) for turn in range(0, 181, 15) for side in (1, -1)][1:-1]
# How many chains a search keeps going at once.
BREADTH = 3


def anywhere(spot: Spot) -> bool:
    return True


def step(start: Spot, toward: Spot, turn: float = 0) -> Spot:
    """The spot exactly one diameter from `start`."""
    angle = atan2(toward[1] - start[1], toward[0] - start[0]) + turn
    return start[0] + round(CHIP * cos(angle)), start[1] + round(CHIP * sin(angle))


def between(ground: Ground, one: Spot, other: Spot) -> list[Spot]:
    """The spots that touch both."""
    gap = dist(one, other)
    if gap > CHIP + ground.touching:
        return []
    turn = acos(min(1, gap / (2 * CHIP)))
    found = dict.fromkeys([step(one, other, turn), step(one, other, -turn)])
    return [spot for spot in found if ground.touch(spot, other)]


def snapped(ground: Ground, chain: Chain, spot: Spot) -> Spot | None:
    """Where a chip that is put down here comes to rest. None if it is not legal there.

    A chain is the pile that is being de-stacked, and then the chips laid from it.
    """
    slack = ground.touching - CHIP
    spot = next((oasis for oasis in ground.vacant if dist(oasis, spot) <= slack), spot)
    anchor = min(chain, key=lambda chip: dist(chip, spot))
    if not (ground.touch(anchor, spot) and ground.is_clear(spot, chain)):
        return None
    exact = step(anchor, spot)
    return exact if spot not in ground.vacant and ground.is_clear(exact, chain) else spot


def free_spots(ground: Ground, chain: Chain, toward: Spot) -> list[Spot]:
    around = [step(chip, toward, turn) for chip in chain for turn in TURNS]
    oases = [oasis for oasis in ground.vacant if any(ground.touch(oasis, c) for c in chain)]
    return [spot for spot in (*oases, *around) if ground.is_clear(spot, chain)]


def route(
    ground: Ground,
    chain: Chain,
    target: Spot,
    most: int,
    ending: Callable[[Chain], Chain | None],
    allowed: Allowed = anywhere,
) -> Chain | None:
    """The chips of a short way from the chain's last chip: steps, then what `ending` adds."""
    ways = [chain]
    for used in range(most):
        endings = [(way, last) for way in ways if (last := ending(way))]
        found = [way + last for way, last in endings if used + len(last) <= most]
        if found:
            return min(found, key=len)[len(chain) :]
        further = [
            [*way, spot]
            for way in ways
            for spot in _onward(ground, way, target, allowed)
            if dist(spot, target) <= (most - used) * ground.touching
        ]
        ways = sorted(further, key=lambda way: dist(way[-1], target))[:BREADTH]
        if not ways:
            break
    return None


def onto_oasis(
    ground: Ground, chain: Chain, oasis: Spot, most: int, allowed: Allowed = anywhere
) -> Chain | None:
    def ending(way: Chain) -> Chain | None:
        if ground.touch(way[-1], oasis):
            return [oasis]
        links = _usable(ground, way, between(ground, way[-1], oasis), allowed)
        return [links[0], oasis] if links else None

    if not (allowed(oasis) and ground.is_clear(oasis, chain)):
        return None
    return route(ground, chain, oasis, most, ending, allowed)


def against(
    ground: Ground, start: Spot, enemy: Spot, chips: int, most: int, allowed: Allowed
) -> Chain | None:
    """A way whose last one or two chips touch the enemy pile."""

    def ending(way: Chain, wanted: int = chips) -> Chain | None:
        for spot in _usable(ground, way, between(ground, way[-1], enemy), allowed):
            if wanted == 1:
                return [spot]
            if rest := ending([*way, spot], wanted - 1):
                return [spot, *rest]
        return None

    return route(ground, [start], enemy, most, ending, allowed)


def march(
    ground: Ground, chain: Chain, target: Spot, most: int, allowed: Allowed = anywhere
) -> Chain:
    """Chips that each come nearer to the target, until one is beside it."""
    way = chain.copy()
    while len(way) - len(chain) < most and not ground.touch(way[-1], target):
        onward = _onward(ground, way, target, allowed)
        if not onward or dist(onward[0], target) >= dist(way[-1], target):
            break
        way.append(onward[0])
    return way[len(chain) :]


def toward_tap(ground: Ground, chain: Chain, tap: Spot, most: int) -> Chain:
    """What a tap means: a way onto the Oasis under it, or else chips up to where it landed."""
    chain = sorted(chain, key=lambda chip: -dist(chip, tap))
    oasis = min(ground.vacant, key=lambda oasis: dist(oasis, tap), default=None)
    is_on_oasis = oasis and dist(oasis, tap) < CHIP * 0.7
    if oasis and is_on_oasis and (way := onto_oasis(ground, chain, oasis, most)):
        return way
    way = march(ground, chain, tap, min(most, round(dist(chain[-1], tap) / CHIP)))
    is_short = not way or CHIP * 0.6 < dist(way[-1], tap) <= ground.touching
    if is_short and len(way) < most:
        free = free_spots(ground, chain + way, tap)
        nearest = min(free, key=lambda spot: dist(spot, tap), default=None)
        if nearest and (not way or dist(nearest, tap) < dist(way[-1], tap)):
            way.append(nearest)
    return way


def _usable(ground: Ground, way: Chain, options: Sequence[Spot], allowed: Allowed) -> list[Spot]:
    return [spot for spot in options if ground.is_clear(spot, way) and allowed(spot)]


def _onward(ground: Ground, way: Chain, target: Spot, allowed: Allowed) -> list[Spot]:
    """The straightest free step to each side."""
    found: list[Spot] = []
    for side in (TURNS[:1] + TURNS[1:15:2], TURNS[2:15:2]):
        for turn in side:
            spot = step(way[-1], target, turn)
            if ground.is_clear(spot, way) and allowed(spot):
                found.append(spot)
                break
    return sorted(found, key=lambda spot: dist(spot, target))
