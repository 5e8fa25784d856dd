"""With no true difference, at most one comparison page in twenty may say "Clear"."""

import random

import pytest

from designlab.stats.comparisons import compare
from designlab.stats.measures import RATING
from designlab.stats.verdicts import Strength, judge
from tests.stats.samples import sample

MEASURES = 10
TESTER_SD, TABLE_SD, NOISE_SD = 0.6, 0.5, 0.7


def ratings(rng, label, tables, tastes, gain):
    sittings = []
    for testers in tables:
        mood = 3 + gain + rng.gauss(0, TABLE_SD)
        felt = {tester: mood + tastes[tester] + rng.gauss(0, NOISE_SD) for tester in testers}
        sittings.append({tester: min(5, max(1, round(fun))) for tester, fun in felt.items()})
    return sample(label, *sittings)


def page_is_clear(rng, playtests_a, playtests_b, replaced, gain):
    tables_a = [rng.sample(range(6), rng.randint(3, 5)) for _ in range(playtests_a)]
    club_b = range(replaced, 6 + replaced)
    tables_b = [rng.sample(club_b, rng.randint(3, 5)) for _ in range(playtests_b)]
    claims = []
    for measure in range(MEASURES):
        tastes = [rng.gauss(0, TESTER_SD) for _ in range(6 + replaced)]
        a = ratings(rng, "a", tables_a, tastes, 0)
        b = ratings(rng, "b", tables_b, tastes, gain if measure == 0 else 0)
        claims.append(compare(str(measure), RATING, a, b).claim)
    return any(verdict.strength is Strength.CLEAR for verdict in judge(claims).values())


def share_of_clear_pages(pages, playtests_a, playtests_b, replaced=0, gain=0):
    rng = random.Random(2024)
    clear = [page_is_clear(rng, playtests_a, playtests_b, replaced, gain) for _ in range(pages)]
    return sum(clear) / pages


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(3, 3), (5, 5), (10, 10), (3, 10), (10, 10, 3)], ids=str)
def test_under_six_percent_of_4000_pages_raise_a_false_alarm(shape):
    share = share_of_clear_pages(4000, *shape)
    print(f"{shape}: {share:.1%}")
    assert share < 0.06


def test_few_pages_raise_a_false_alarm_when_half_the_testers_change():
    # Three standard errors above 5%, for so few pages. Pooling the answers gives over 90%.
    assert share_of_clear_pages(200, 10, 10, replaced=3) < 0.10


def test_a_true_gain_of_one_point_is_usually_found_with_ten_playtests_a_side():
    assert share_of_clear_pages(50, 10, 10, gain=1) > 0.45
