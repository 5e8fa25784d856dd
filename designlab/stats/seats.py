"""Does where you sit decide who wins?"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from statistics import mode

from designlab.stats import wording
from designlab.stats.methods import games_needed_for_seat, holm
from designlab.stats.samples import Play
from designlab.stats.verdicts import LEAST_PLAYTESTS, TEST_IT_NEXT, Claim, too_early

# Sixtieths are exact for wins shared by up to six. Rarer shares are rounded alike in the result
# and in what luck could give, which keeps the test fair and its arrays small.
FINEST_SHARE = 60


@dataclass(frozen=True)
class Result:
    play: Play
    # Who sat in each seat, from seat 1; None where that is not known.
    testers: tuple[Hashable | None, ...]
    winners: frozenset[int]

    def share(self, seat: int) -> Fraction:
        return Fraction(1, len(self.winners)) if seat in self.winners else Fraction(0)


@dataclass(frozen=True)
class SeatRecord:
    seat: int
    games: int
    # A win shared by k is worth 1/k.
    wins: dict[Play, Fraction]
    fair_share: Fraction
    p: float
    kept_by_one_person: bool

    @property
    def share(self) -> Fraction:
        return sum(self.wins.values(), Fraction(0))


@dataclass(frozen=True)
class Seating:
    games: int
    seats: tuple[SeatRecord, ...]
    claim: Claim
    notes: tuple[str, ...]
    advice: str


def wins_by_seat(key: str, label: str, results: Sequence[Result]) -> Seating:
    """Games that nobody won say nothing about seats, and are left out."""
    won = [result for result in results if result.winners and not result.play.set_aside]
    most_players = max((len(result.testers) for result in won), default=0)
    seats = tuple(_record(seat, won) for seat in range(1, most_players + 1))
    kept = [str(record.seat) for record in seats if record.kept_by_one_person]
    who = "One person had seat" if len(kept) == 1 else "The same people had seats"
    warning = f"{who} {wording.listed(kept)} in most games: it may be the player, not the seat."
    notes: tuple[str, ...] = (warning,) if kept else ()
    aside = Counter(result.play.set_aside for result in results if result.play.set_aside)
    notes += tuple(f"Not counted: {wording.counted(n, 'game')} {why}." for why, n in aside.items())
    early = too_early([(label, len(won))])
    claim = Claim(key, early) if early else _claim(key, seats)
    return Seating(len(won), seats, claim, notes, _how_many_games(won) if won else "")


def _how_many_games(results: Sequence[Result]) -> str:
    players = mode(len(result.testers) for result in results)
    # Twice a fair share, short of winning everything.
    rate = min(0.75, 2 / players)
    games = games_needed_for_seat(players, rate)
    return f"A seat that wins {rate:.0%} of {players}-player games takes about {games} to show."


def _record(seat: int, results: Sequence[Result]) -> SeatRecord:
    games = [result for result in results if seat <= len(result.testers)]
    sitters = Counter(game.testers[seat - 1] for game in games)
    most_often = max((n for tester, n in sitters.items() if tester is not None), default=0)
    return SeatRecord(
        seat=seat,
        games=len(games),
        wins={game.play: game.share(seat) for game in games if seat in game.winners},
        fair_share=sum((Fraction(1, len(game.testers)) for game in games), Fraction(0)),
        p=_chance_of_luck(seat, games),
        kept_by_one_person=most_often >= max(LEAST_PLAYTESTS, 0.75 * len(games)),
    )


def _chance_of_luck(seat: int, games: Sequence[Result]) -> float:
    """Twice the smaller tail of what a fair seat would win in these same games."""
    import numpy

    whole = min(lcm(*(len(game.winners) for game in games)), FINEST_SHARE)
    chances, observed = numpy.ones(1), 0
    for game in games:
        prize = max(1, round(whole / len(game.winners)))
        chance = len(game.winners) / len(game.testers)
        after = numpy.zeros(len(chances) + prize)
        after[:-prize] = chances * (1 - chance)
        after[prize:] += chances * chance
        chances = after
        observed += prize * (seat in game.winners)
    return min(1.0, 2 * float(min(chances[: observed + 1].sum(), chances[observed:].sum())))


def _claim(key: str, seats: Sequence[SeatRecord]) -> Claim:
    # Rounded, so that of two seats that mirror each other the winning one is named.
    oddest = min(seats, key=lambda one: (float(f"{one.p:.9g}"), one.fair_share - one.share))
    facts = (
        f"{oddest.seat} won {wording.wins(oddest.share)} of {oddest.games}; "
        f"a fair share is {wording.wins(oddest.fair_share)}."
    )
    return Claim(
        key,
        f"Seat {facts} Luck could explain it.",
        p=min(holm([record.p for record in seats])),
        hint=f"Hint: seat {facts} {TEST_IT_NEXT}",
        clear=f"Clear: seat {facts}",
    )
