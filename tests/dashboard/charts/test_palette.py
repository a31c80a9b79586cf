import numpy as np

from offermap.core.settings import MAX_CLUSTERS
from offermap.dashboard.charts.palette import cluster_colour, cluster_scale


def test_every_cluster_has_its_own_colour():
    assert len({cluster_colour(number) for number in range(MAX_CLUSTERS + 1)}) == MAX_CLUSTERS + 1


def test_no_colour_is_near_black_or_white():
    channels = np.array([list(bytes.fromhex(cluster_colour(number)[1:])) for number in range(MAX_CLUSTERS + 1)])
    brightness = channels @ [0.299, 0.587, 0.114] / 255
    assert brightness.min() > 0.2 and brightness.max() < 0.85


def test_a_cluster_keeps_its_colour_when_others_are_merged_away():
    assert cluster_scale({1: "a", 7: "b"}).range == [cluster_colour(1), cluster_colour(7)]
