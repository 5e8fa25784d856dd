from itertools import pairwise

import pytest

from designlab.web.tables.spaces import ACROSS, stops_of
from games.engine import Space, SpacesBox

STEPS = {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}


@pytest.mark.parametrize("shape", ["track", "loop"])
def test_a_track_of_any_length_fits_a_phone_and_each_space_leads_to_the_next(shape):
    for count in range(1, 60):
        spaces = [Space(str(number)) for number in range(count)]
        stops = stops_of(SpacesBox("road", "Road", shape, count, spaces))
        assert len({(stop.row, stop.column) for stop in stops}) == count
        assert all(1 <= stop.column <= ACROSS for stop in stops)
        for stop, following in pairwise(stops):
            assert (following.row - stop.row, following.column - stop.column) == STEPS[stop.onward]
        assert bool(stops[-1].onward) == (shape == "loop")
