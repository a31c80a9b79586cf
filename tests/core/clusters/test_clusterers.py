import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from offermap.core.clusters.clusterers import fit_rule
from offermap.core.clusters.hierarchy import MAX_LEAVES, merge_down, ward_cost
from offermap.core.settings import CLUSTERERS, DISSIMILARITIES


@pytest.mark.parametrize("clusterer", CLUSTERERS)
@pytest.mark.parametrize("dissimilarity", DISSIMILARITIES)
@pytest.mark.parametrize("scale", [1, MAX_LEAVES // 200])
def test_every_clusterer_finds_plain_groups_and_numbers_them_by_size(clusterer, dissimilarity, scale):
    points, truth = make_blobs(scale * np.array([120, 80, 40]), centers=20 * np.eye(3, 5), random_state=0)
    rule = fit_rule(points.astype(np.float32), 3, clusterer, dissimilarity)
    assert (rule.place(points) == truth + 1).all()


def test_ward_is_scipys_hierarchy_followed_by_scikit_learns_kmeans():
    points = np.random.default_rng(0).normal(size=(300, 4))
    cut = fcluster(linkage(points, "ward"), 6, "maxclust")
    start = np.array([points[cut == group].mean(axis=0) for group in range(1, 7)])
    expected = KMeans(6, init=start, n_init=1, tol=0).fit_predict(points)
    assert adjusted_rand_score(expected, fit_rule(points, 6, "ward", "euclidean").place(points)) == 1


@pytest.mark.parametrize("method", ["average", "complete"])
def test_linkages_match_scipy_on_one_minus_cosine(method):
    points = np.random.default_rng(0).normal(size=(200, 4))
    expected = fcluster(linkage(points, method, "cosine"), 5, "maxclust")
    assert adjusted_rand_score(expected, fit_rule(points, 5, method, "cosine").place(points)) == 1


def test_merging_sized_groups_continues_wards_hierarchy():
    points = np.random.default_rng(1).normal(size=(200, 3))
    tree = linkage(points, "ward")
    groups = fcluster(tree, 40, "maxclust") - 1
    assert adjusted_rand_score(fcluster(tree, 5, "maxclust"), merge_down(points, groups, 5, ward_cost)[groups]) == 1
