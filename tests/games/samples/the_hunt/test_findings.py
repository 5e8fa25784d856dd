"""Bots find what the designer saw in the three trials."""

from functools import cache
from itertools import pairwise

from games.engine import Simulation
from games.samples.the_hunt import PLUGIN
from tests.games.samples.the_hunt.hunt import design


@cache
def measures(version):
    return Simulation(PLUGIN, design(version), players=4, seed=1).run(60).measures


def test_points_fall_seat_by_seat_from_the_dealer_in_the_first_trial():
    points = measures("1.0")["points_from_dealer"]
    assert all(earlier > later + 3 for earlier, later in pairwise(points))


def test_points_are_level_in_the_second_trial():
    points = measures("2.0")["points_from_dealer"]
    assert max(points) - min(points) < 0.1 * min(points)


def test_phases_are_far_shorter_in_the_third_trial():
    assert measures("3.0")["laps_per_phase"] < measures("2.0")["laps_per_phase"] / 5
