"""The clusterers. Each takes points and a number of clusters, and returns the rule that places any point."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np

from ..space.geometry import centroids, unit
from .hierarchy import MAX_LEAVES, cut_tree, merge_down, ward_cost
from .kmeans import kmeans, refine
from .merged import merged
from .rule import Rule, nearest_of

MICRO_CLUSTERS = 400  # past MAX_LEAVES points, Ward's hierarchy starts from this many small k-means groups
MICRO_STEPS = 4  # of k-means: those groups need only be small, since the last k-means moves every point again
RESTARTS = 10  # scikit-learn's long-standing default for k-means
COVARIANCE_FLOOR = 1e-4  # as a share of the mean variance; it keeps the mixture's covariance invertible
RESOLUTION = 1000  # points that agree to one part in this many are the same point, since rounding can part them


def ward(points: np.ndarray, clusters: int) -> Rule:
    """The paper's: Ward's hierarchy, then k-means from its centroids."""
    if len(points) <= MAX_LEAVES:
        groups = cut_tree(points, clusters, "ward")
    else:
        micro = nearest_of(refine(points, points[:MICRO_CLUSTERS], MICRO_STEPS)).place(points)
        groups = merge_down(points, micro, clusters, ward_cost)[micro]
    return nearest_of(refine(points, centroids(points, groups, groups.max() + 1)))


def plain_kmeans(points: np.ndarray, clusters: int) -> Rule:
    """The best of several runs of k-means."""
    return nearest_of(kmeans(points, clusters, restarts=RESTARTS))


def linkage(points: np.ndarray, clusters: int, method: str) -> Rule:
    """A hierarchy of the first points, by average or complete linkage. Any other point joins its nearest of them."""
    leaves = points[:MAX_LEAVES]
    # Between unit vectors, the squared distance is twice 1 - cosine.
    on_sphere = np.allclose(np.linalg.norm(leaves, axis=1), 1, atol=1e-3)
    return nearest_of(leaves, cut_tree(leaves, clusters, method, squared=bool(on_sphere)))


def mixture(points: np.ndarray, clusters: int) -> Rule:
    """Gaussians that share one covariance, which suits clusters of very different sizes."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    start = kmeans(points, clusters, restarts=RESTARTS)
    noise = COVARIANCE_FLOOR * float(points.var(axis=0).mean()) + 1e-12
    model = GaussianMixture(len(start), covariance_type="tied", means_init=start, reg_covar=noise, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(points.astype(np.float64))
    weights = model.means_ @ model.precisions_
    biases = np.log(model.weights_) - 0.5 * (weights * model.means_).sum(axis=1)
    return Rule(weights, biases, np.arange(len(start)))


CLUSTERERS: dict[str, Callable[[np.ndarray, int], Rule]] = {
    "merged": merged,
    "ward": ward,
    "kmeans": plain_kmeans,
    "average": partial(linkage, method="average"),
    "complete": partial(linkage, method="complete"),
    "mixture": mixture,
}


def fit_rule(points: np.ndarray, clusters: int, clusterer: str, dissimilarity: str) -> Rule:
    """Cluster points of shape (points, dimensions), and return the rule that places any point.

    Clusters are numbered from 1, largest first. `clusters` must not exceed `distinct_points`.
    """
    cosine = dissimilarity == "cosine"
    points = unit(points) if cosine else points
    rule = CLUSTERERS[clusterer](points, clusters) if clusters > 1 else nearest_of(points[:1])
    sizes = np.bincount(rule.place(points), minlength=rule.owners.max() + 1)
    largest_first = np.argsort(-sizes, kind="stable")
    numbers = np.argsort(largest_first) + 1
    used = sizes[rule.owners] > 0
    return Rule(rule.weights[used], rule.biases[used], numbers[rule.owners[used]], cosine)


def distinct_points(points: np.ndarray, dissimilarity: str) -> int:
    """The most clusters that these points can fill."""
    points = unit(points) if dissimilarity == "cosine" else points / max(np.abs(points).max(), 1e-12)
    rounded = np.round(points * RESOLUTION).astype(np.int64)
    hashes = rounded @ np.random.default_rng(0).integers(1, 2**40, points.shape[1])
    return len(np.unique(hashes))
