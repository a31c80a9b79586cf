from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from offermap.dashboard.charts.tags import Board, wrapped

FRAME = np.array([780, 560])


@given(arrays(float, (30, 2), elements=st.floats(100, 460)))
def test_names_stay_near_their_dots_in_the_frame_and_never_overlap(anchors):
    size, board = np.array([120, 28]), Board(*FRAME)
    placed = [(anchor, centre) for anchor in anchors if (centre := board.place(anchor, size, 30)) is not None]
    assert placed[0][1].tolist() == anchors[0].tolist()
    assert all(np.linalg.norm(anchor - centre) <= 30.001 for anchor, centre in placed)
    assert all(((centre >= size / 2) & (centre <= FRAME - size / 2)).all() for _, centre in placed)
    assert all((np.abs(one - other) >= size).any() for (_, one), (_, other) in combinations(placed, 2))


def test_a_box_with_no_room_within_reach_is_left_out():
    board, anchor, size = Board(*FRAME), np.full(2, 200.0), np.full(2, 50)
    assert board.place(anchor, size, 20) is not None
    assert board.place(anchor, size, 20) is None


def test_a_long_name_is_wrapped_evenly_then_cut():
    assert wrapped("Legal and investigations", 22, 2) == "Legal and\ninvestigations"
    assert wrapped("one two three four five", 10, 2) == "one two\nthree…"
