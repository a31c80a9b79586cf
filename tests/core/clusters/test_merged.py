import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from offermap import analyse
from offermap.core.clusters.merged import merged
from offermap.core.space.geometry import unit


def test_a_family_that_holds_most_points_stays_whole_where_kmeans_cuts_it():
    random = np.random.default_rng(0)
    families = np.repeat(np.arange(5), [900, 20, 20, 20, 20])
    points = np.eye(6)[families] + random.normal(0, 0.05, (len(families), 6))
    points[:900, 5] += random.uniform(-0.8, 0.8, 900)
    points = unit(points)
    assert adjusted_rand_score(families, merged(points, 5).place(points)) > 0.99
    assert adjusted_rand_score(families, KMeans(5, n_init=10, random_state=0).fit_predict(points)) < 0.6


@given(arrays(np.float32, st.tuples(st.integers(2, 40), st.integers(1, 4)), elements=st.integers(-3, 3)), st.data())
def test_every_cluster_asked_for_is_filled(points, data):
    clusters = data.draw(st.integers(1, len(np.unique(points, axis=0))))
    assert len(set(merged(points, clusters).place(points))) == clusters


@pytest.mark.parametrize("count", [200, 1000])
def test_two_hundred_clusters_are_filled(count):
    points = unit(np.random.default_rng(0).normal(size=(count, 10))).astype(np.float32)
    assert len(set(merged(points, 200).place(points))) == 200


def test_the_same_points_give_the_same_rule():
    points = unit(np.random.default_rng(0).normal(size=(300, 6)))
    np.testing.assert_array_equal(merged(points, 5).weights, merged(points, 5).weights)


def test_many_clusters_give_finer_groups_rather_than_lone_offers(english_offers):
    sizes = np.array(list(analyse(english_offers, clusters=50).sizes.values()))
    assert len(sizes) == 50
    assert np.sum(sizes < 4) <= 5
