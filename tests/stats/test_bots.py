from statistics import fmean, stdev

import pytest

from designlab.stats import bots
from designlab.stats.methods import Estimate, wilson
from games.engine import Spread


def spread(*values):
    return Spread(len(values), fmean(values), stdev(values))


def test_only_a_measure_of_zeros_and_ones_is_a_share():
    assert bots.is_share([spread(0, 1, 1), spread(0, 0, 0)])
    assert not bots.is_share([spread(0, 0, 0, 2)])
    assert not bots.is_share([spread(0, 0, 0), spread(0, 0, 0)])
    assert not bots.is_share([spread(0, 0), spread(1, 3)])


def test_many_observations_in_one_game_count_as_that_game():
    assert bots.estimate(Spread(4000, 10, 5), 100, False) == pytest.approx((10, 9.02, 10.98), 1e-4)
    assert bots.estimate(Spread(4000, 0.25, 0.43), 100, True) == wilson(25, 100)


@pytest.mark.parametrize(
    ("means", "way"), [((9, 6, 3), "falls"), ((3, 6, 9), "rises"), ((9, 8, 7), ""), ((9, 3, 6), "")]
)
def test_a_slope_needs_every_step_to_beat_luck(means, way):
    assert bots.slope([Estimate(mean, mean - 1, mean + 1) for mean in means]) == way


def test_the_largest_of_many_steps_must_beat_more_luck():
    before, after = Estimate(10, 9, 11), Estimate(11.6, 10.6, 12.6)
    assert not bots.could_be_luck(before, after)
    assert bots.could_be_luck(before, after, among=11)
