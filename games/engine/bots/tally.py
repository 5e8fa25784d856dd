"""Counting simulated games. Counts are whole numbers, so merging them loses nothing."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

# The ending of a game that was still going after the most decisions that a simulation allows.
CUT_OFF = "cut_off"
_NO_SEAT = -1


class Tally(Struct):
    """One chunk of games. It survives `msgspec.json` encoding and decoding."""

    decisions: int = 0
    cpu_seconds: float = 0.0
    endings: dict[str, int] = {}
    # Games by their winners, written "0 2".
    winners: dict[str, int] = {}
    # Rows of name, seat, value, per, and how often it was seen.
    measures: list[tuple[str, int, int, int, int]] = []
    # With one bot against others: its games, by how many shared its win, or 0 if it lost.
    challenges: dict[int, int] = {}


class Played(NamedTuple):
    """One game that is over."""

    ending: str
    winners: Sequence[int]
    decisions: int
    # Rows of name, value, seat and per.
    measures: Sequence[tuple[str, int, int | None, int]]
    # The seat of the one bot that played against others.
    challenger: int | None = None


def tally_of(games: Iterable[Played], earlier: Tally) -> Tally:
    """These games and the earlier ones together."""
    tally = replace(earlier, endings=earlier.endings.copy(), winners=earlier.winners.copy())
    seen: Counter[tuple[str, int, int | None, int]] = Counter()
    for name, seat, value, per, times in earlier.measures:
        seen[name, value, None if seat == _NO_SEAT else seat, per] = times
    for game in games:
        winners = " ".join(map(str, game.winners))
        tally.winners[winners] = tally.winners.get(winners, 0) + 1
        tally.endings[game.ending] = tally.endings.get(game.ending, 0) + 1
        tally.decisions += game.decisions
        seen.update(game.measures)
        if game.challenger is not None:
            sharing = len(game.winners) if game.challenger in game.winners else 0
            tally.challenges = tally.challenges | {sharing: tally.challenges.get(sharing, 0) + 1}
    tally.measures = [
        (name, _NO_SEAT if seat is None else seat, value, per, times)
        for (name, value, seat, per), times in seen.items()
    ]
    return tally


class Spread(Struct, frozen=True):
    """Of all the observations. Several from one game are not independent of each other."""

    n: int
    mean: float
    # None with a single observation.
    sd: float | None


class Summary(Struct, frozen=True, omit_defaults=True):
    """`msgspec.to_builtins` makes it JSON."""

    games: int
    decisions: int
    cpu_seconds: float
    endings: dict[str, int]
    # Games won; a win shared by k players is 1/k each.
    wins_by_seat: list[float]
    # Means over every observation, or a list of them by seat.
    measures: dict[str, float | list[float | None]]
    spreads: dict[str, Spread | list[Spread | None]]
    # Games stopped by a limit on their length.
    capped: int
    # With one bot against others: its share of the games' wins.
    win_share: float | None = None


def summarise(tallies: Sequence[Tally], players: int, caps: Collection[str]) -> Summary:
    endings: Counter[str] = Counter()
    wins = [Fraction(0)] * players
    for tally in tallies:
        endings.update(tally.endings)
        for key, games in tally.winners.items():
            winners = [seat for seat in map(int, key.split()) if seat < players]
            for seat in winners:
                wins[seat] += Fraction(games, len(winners))
    spreads = _spreads(tallies, players)
    return Summary(
        games=endings.total(),
        decisions=sum(tally.decisions for tally in tallies),
        cpu_seconds=sum(tally.cpu_seconds for tally in tallies),
        endings=dict(sorted(endings.items(), key=lambda item: (-item[1], item[0]))),
        wins_by_seat=[float(share) for share in wins],
        measures={name: _mean(spread) for name, spread in spreads.items()},
        spreads=spreads,
        capped=sum(endings[ending] for ending in {CUT_OFF, *caps}),
        win_share=_win_share(tallies),
    )


def _win_share(tallies: Sequence[Tally]) -> float | None:
    counts = [count for tally in tallies for count in tally.challenges.items()]
    won = sum(Fraction(games, sharing) for sharing, games in counts if sharing)
    return float(won / sum(games for _, games in counts)) if counts else None


def _mean(spread: Spread | list[Spread | None]) -> float | list[float | None]:
    if isinstance(spread, Spread):
        return spread.mean
    return [each.mean if each else None for each in spread]


def _spreads(tallies: Sequence[Tally], players: int) -> dict[str, Spread | list[Spread | None]]:
    seen: dict[str, dict[int, Counter[Fraction]]] = {}
    for tally in tallies:
        for name, seat, value, per, times in tally.measures:
            seen.setdefault(name, {}).setdefault(seat, Counter())[Fraction(value, per)] += times
    spreads: dict[str, Spread | list[Spread | None]] = {}
    for name in sorted(seen):
        by_seat = {seat: _spread(counts) for seat, counts in seen[name].items()}
        spreads[name] = by_seat.get(_NO_SEAT) or [by_seat.get(seat) for seat in range(players)]
    return spreads


def _spread(counts: Counter[Fraction]) -> Spread:
    n = counts.total()
    mean = Fraction(sum(value * times for value, times in counts.items()), n)
    squares = sum((value - mean) ** 2 * times for value, times in counts.items())
    return Spread(n, float(mean), math.sqrt(squares / (n - 1)) if n > 1 else None)
