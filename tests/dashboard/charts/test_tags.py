from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from offermap.dashboard.charts.tags import shortened, spread, wrapped

FRAME = np.array([780, 560])


@given(arrays(float, (40, 2), elements=st.floats(0, 560)))
def test_forty_names_all_find_room_in_the_frame_without_overlap(anchors):
    size = np.array([190, 20])
    centres = spread(anchors, np.tile(size, (40, 1)), np.full(40, np.inf), FRAME)
    assert ((centres >= size / 2) & (centres <= FRAME - size / 2)).all()
    assert all((np.abs(one - other) >= size).any() for one, other in combinations(centres, 2))


def test_a_box_stays_on_its_anchor_if_it_can_and_is_dropped_beyond_its_reach():
    centres = spread(np.full((2, 2), 200.0), np.full((2, 2), 50), np.full(2, 20), FRAME)
    assert centres[0].tolist() == [200, 200]
    assert np.isnan(centres[1]).all()


def test_a_long_name_is_wrapped_then_cut():
    assert wrapped("one two three four five", 10, 2) == "one two\nthree…"


def test_a_clusters_name_loses_whole_parts():
    name = "Engineer, project manager (design, construction)"
    assert shortened(name, 26, 2) == "Engineer, project manager\n(design, construction)"
    assert shortened(name, 36, 1) == "Engineer, project manager (design)"
    assert shortened(name, 26, 1) == "Engineer, project manager"
    assert shortened(name, 20, 1) == "Engineer"
