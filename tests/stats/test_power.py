"""A true change is found, and about when the page says that it will be."""

from itertools import product

import pytest

from designlab.stats import methods, sequential
from tests.stats.histories import (
    first_clear,
    first_clear_seat,
    histories,
    in_pairs,
    normal,
    outcomes,
    share_clear,
)


def test_playtests_needed():
    assert [sequential.playtests_needed(0.6, change) for change in (1, 0.5)] == [11, 48]
    assert sequential.playtests_needed_for_rates(0.5, 0.75) == 134
    assert sequential.playtests_needed_for_seat(4, 0.5) == 59


def test_one_point_is_usually_clear_when_the_page_said_it_would_be():
    playtests = sequential.playtests_needed(0.6, 1)
    assert 0.7 < share_clear(histories(200, first_clear, [normal], [(playtests,) * 2], 1)) < 0.9


@pytest.mark.slow
def test_the_playtests_said_to_be_needed_find_the_change_four_times_in_five():
    point, half = (sequential.playtests_needed(0.6, change) for change in (1, 0.5))
    rate = sequential.playtests_needed_for_rates(0.5, 0.75)
    seat = sequential.playtests_needed_for_seat(4, 0.5)
    found = [
        histories(1000, first_clear, [normal], [(point, point)], 1),
        histories(1000, first_clear, [normal], [(half, half)], 0.5),
        histories(1000, first_clear, [outcomes], [(rate, rate)], 0.25),
        histories(1000, first_clear_seat, 4, [seat], 0.5),
    ]
    shares = list(map(share_clear, found))
    print(shares)
    assert shares == pytest.approx([0.8] * 4, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "measures", "gain", "least"),
    [
        ("one point, target", [normal], 1, 0.98),
        ("half a point, target", [normal], 0.5, 0.45),
        ("one point, among ten", [normal] * 10, 1, 0.85),
        ("50% to 90%, target", [outcomes], 0.4, 0.6),
    ],
)
def test_the_power_that_the_manual_gives(name, measures, gain, least):
    found = histories(1000, first_clear, measures, in_pairs(), gain)
    by = [sum(bool(look and look[0] <= n) for look in found) / len(found) for n in (3, 5, 10, 20)]
    print(f"{name}, by 3, 5, 10 and 20 a side:", *(f"{share:.0%}" for share in by))
    assert by[-1] > least


def test_the_range_of_a_clear_change_of_rate_never_takes_in_no_change():
    for a, b in product((3, 5, 8, 13, 20, 34), repeat=2):
        level = sequential.RATES.level(sequential.per_side(a, b))
        for hits_a, hits_b in product(range(a + 1), range(b + 1)):
            rates = methods.wilson(hits_a, a, level), methods.wilson(hits_b, b, level)
            _, low, high = methods.newcombe(*rates)
            assert not low <= 0 <= high or methods.fisher(hits_a, a, hits_b, b) >= level
