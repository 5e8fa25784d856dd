"""Does where you sit decide who wins?"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from statistics import mode

from designlab.stats import sequential, wording
from designlab.stats.methods import holm
from designlab.stats.samples import CountedPlay, grouped
from designlab.stats.verdicts import LEAST_PLAYTESTS, TEST_IT_NEXT, Claim, too_early

# Sixtieths are exact for wins shared by up to six. Rarer shares are rounded alike in the result
# and in what luck could give, which keeps the test fair and its arrays small.
FINEST_SHARE = 60
UNKNOWN_ORDER = "whose seat order was not recorded"


@dataclass(frozen=True)
class SeatedResult:
    play: CountedPlay
    # Who sat in each seat, from seat 1; None where that is not known.
    testers: tuple[Hashable | None, ...]
    winners: frozenset[int]

    def share(self, seat: int) -> Fraction:
        return Fraction(1, len(self.winners)) if seat in self.winners else Fraction(0)


@dataclass(frozen=True)
class SeatRecord:
    seat: int
    # Each sitting's first game, which are the ones that count.
    games: int
    # A win shared by k is worth 1/k.
    wins: dict[CountedPlay, Fraction]
    fair_share: Fraction
    p: float
    kept_by_one_person: bool
    # The games that followed them, which are only shown.
    later_games: int
    later_wins: dict[CountedPlay, Fraction]

    @property
    def share(self) -> Fraction:
        return sum(self.wins.values(), Fraction(0))


@dataclass(frozen=True)
class SeatComparison:
    games: int
    sittings: int
    seats: tuple[SeatRecord, ...]
    claim: Claim
    notes: tuple[str, ...]
    advice: str


def wins_by_seat(key: str, label: str, results: Sequence[SeatedResult]) -> SeatComparison:
    """`results` are in the order of play. Games that nobody won say nothing about seats."""
    won = [result for result in results if result.winners and not result.play.set_aside]
    # A rematch has the same people in the same form, so it is no fresh evidence.
    sittings = grouped(won, lambda result: result.play.sitting).values()
    first = [games[0] for games in sittings]
    later = [game for games in sittings for game in games[1:]]
    most_players = max((len(result.testers) for result in won), default=0)
    seats = tuple(_record(seat, first, later) for seat in range(1, most_players + 1))

    aside = Counter(result.play.set_aside for result in results if result.play.set_aside)
    notes = [f"Not counted: {wording.counted(n, 'game')} {why}." for why, n in aside.items()]
    if later:
        notes.append(
            "One group's games on one day, or with no date, count as one playtest, and the first "
            "speaks for them all. Hollow dots are wins in the later ones."
        )
    obstacle = too_early([(label, len(first))])
    if not won and UNKNOWN_ORDER in aside:
        obstacle = "No verdict: nobody recorded who sat where."
    # Whatever that person wins or loses comes out of the other seats' shares too.
    if kept := [record.seat for record in seats if record.kept_by_one_person]:
        obstacle = kept_seats(kept)
    claim = Claim(key, obstacle) if obstacle else _claim(key, seats)
    advice = "Draw lots for seats at each playtest." if kept else _how_many_playtests(first)
    return SeatComparison(len(won), len(first), seats, claim, tuple(notes), advice)


def is_kept(sitters: Sequence[tuple[Hashable | None, int]]) -> bool:
    """Given who had a seat in each game, and how many played it.

    The line is drawn halfway between taking turns at the seat and always having it.
    """
    had = Counter(tester for tester, _ in sitters if tester is not None)
    by_turns = sum(Fraction(n, size) for size, n in Counter(size for _, size in sitters).items())
    return max(had.values(), default=0) >= max(LEAST_PLAYTESTS, (len(sitters) + by_turns) / 2)


def kept_seats(seats: Sequence[int]) -> str:
    who = "one person had seat" if len(seats) == 1 else "the same people had seats"
    which = wording.listed([str(seat) for seat in seats])
    return f"No verdict: {who} {which} in most playtests, so it may be the player, not the seat."


def _how_many_playtests(results: Sequence[SeatedResult]) -> str:
    if not results:
        return ""
    players = mode(len(result.testers) for result in results)
    # Twice a fair share, short of winning everything.
    rate = min(0.75, 2 / players)
    needed = sequential.playtests_needed_for_seat(players, rate)
    seat = f"A seat that wins {rate:.0%} of {players}-player games"
    return f"{seat} takes about {needed:,} playtests to show."


def _record(seat: int, first: Sequence[SeatedResult], later: Sequence[SeatedResult]) -> SeatRecord:
    games = [result for result in first if seat <= len(result.testers)]
    return SeatRecord(
        seat=seat,
        games=len(games),
        wins=_wins(seat, games),
        fair_share=sum((Fraction(1, len(game.testers)) for game in games), Fraction(0)),
        p=_chance_of_luck(seat, games),
        kept_by_one_person=is_kept([(game.testers[seat - 1], len(game.testers)) for game in games]),
        later_games=sum(seat <= len(game.testers) for game in later),
        later_wins=_wins(seat, later),
    )


def _wins(seat: int, games: Sequence[SeatedResult]) -> dict[CountedPlay, Fraction]:
    return {game.play: game.share(seat) for game in games if seat in game.winners}


def _chance_of_luck(seat: int, games: Sequence[SeatedResult]) -> float:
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


def _claim(key: str, every_seat: Sequence[SeatRecord]) -> Claim:
    seats = [record for record in every_seat if record.games]
    p = min(holm([record.p for record in seats]))
    # Rounded, so that of two seats that mirror each other the winning one is named.
    oddest = min(seats, key=lambda one: (float(f"{one.p:.9g}"), one.fair_share - one.share))
    facts = (
        f"{oddest.seat} won {wording.wins(oddest.share)} of {oddest.games}; "
        f"a fair share is {wording.wins(oddest.fair_share)}."
    )
    return Claim(
        key,
        f"Seat {facts} Luck could explain it.",
        p=p,
        sequential_p=sequential.SEATS.sequential_p(p, seats[0].games),
        hint=f"Hint: seat {facts} {TEST_IT_NEXT}",
        clear=f"Clear: seat {facts}",
    )
