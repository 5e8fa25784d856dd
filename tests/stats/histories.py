"""Made-up playtests, judged by the product's own code each time that the designer looks."""

import random

from designlab.stats.comparisons import compare
from designlab.stats.measures import AMOUNT, LENGTH, OUTCOME, RATING, YES_ANSWER
from designlab.stats.samples import CountedPlay, Sample
from designlab.stats.seats import SeatedResult, wins_by_seat
from designlab.stats.verdicts import Strength, judge
from tests.stats.samples import sample

TESTER_SD, TABLE_SD, NOISE_SD = 0.6, 0.5, 0.7


def in_pairs(most=20):
    return [(n, n) for n in range(3, most + 1)]


def one_by_one(most=20):
    return [look for n in range(3, most + 1) for look in ((n, n), (n + 1, n))][:-1]


def old_side_fixed(old, most=20):
    return [(old, n) for n in range(3, most + 1)]


def normal(rng, playtests, gain):
    """Playtests whose averages have a standard deviation of 0.6."""
    return AMOUNT, [[rng.gauss(mean, 0.6) for _ in range(playtests)] for mean in (0, gain)]


def lengths(rng, playtests, gain):
    return LENGTH, [[rng.lognormvariate(3 + up, 0.3) for _ in range(playtests)] for up in (0, gain)]


def outcomes(rng, playtests, gain):
    return OUTCOME, [[rng.random() < 0.5 + up for _ in range(playtests)] for up in (0, gain)]


def yes_answers(rng, playtests, gain):
    return YES_ANSWER, [
        [[rng.random() < 0.5 + up for _ in range(3)] for _ in range(playtests)] for up in (0, gain)
    ]


def ratings_by_new_testers(rng, playtests, gain, replaced=3):
    """From 3 to 5 of a club's six testers at each table. Half leave before the new version."""
    tastes = [rng.gauss(0, TESTER_SD) for _ in range(6 + replaced)]

    def table(club, up):
        mood = 3 + up + rng.gauss(0, TABLE_SD)
        testers = rng.sample(club, rng.randint(3, 5))
        felt = {tester: mood + tastes[tester] + rng.gauss(0, NOISE_SD) for tester in testers}
        return {tester: min(5, max(1, round(fun))) for tester, fun in felt.items()}

    sides = (range(6), 0), (range(replaced, 6 + replaced), gain)
    return RATING, [[table(*side) for _ in range(playtests)] for side in sides]


def first_clear(rng, measures, looks, gain=0, target=None):
    """The look at which a page first says "Clear", if any. Only the first measure has the gain."""
    most = max(map(max, looks))
    played = [measure(rng, most, 0 if place else gain) for place, measure in enumerate(measures)]
    played = [(kind, sample("a", *a), sample("b", *b)) for kind, (a, b) in played]
    for look in looks:
        claims = [
            compare(str(place), kind, *map(_so_far, sides, look)).claim
            for place, (kind, *sides) in enumerate(played)
        ]
        verdicts = judge(claims, target)
        if _any_clear([verdicts["0"]] if gain else verdicts.values()):
            return look
    return None


def first_clear_seat(rng, players, playtests, first_seat_wins=None):
    chances = [first_seat_wins or 1 / players]
    chances += [(1 - chances[0]) / (players - 1)] * (players - 1)
    winners = rng.choices(range(1, players + 1), chances, k=max(playtests))
    results = [
        SeatedResult(CountedPlay(n, n), (None,) * players, frozenset([w]))
        for n, w in enumerate(winners)
    ]
    for n in playtests:
        if _any_clear(judge([wins_by_seat("seats", "a", results[:n]).claim]).values()):
            return n
    return None


def histories(count, history, *arguments, **options):
    rng = random.Random(2024)
    return [history(rng, *arguments, **options) for _ in range(count)]


def share_clear(found):
    return sum(look is not None for look in found) / len(found)


def _so_far(whole, playtests):
    kept = [seen for seen in whole.observations if seen.play.key[1] < playtests]
    return Sample(whole.label, tuple(kept))


def _any_clear(verdicts):
    return any(verdict.strength is Strength.CLEAR for verdict in verdicts)
