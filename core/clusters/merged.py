"""The recommended clusterer: many small k-means groups, merged by direction, so that families can differ in size."""

import numpy as np

from ..space.geometry import unit
from .agreement import adjusted_rand, contingency
from .hierarchy import merge_down
from .kmeans import kmeans
from .rule import Rule, nearest_of

GROUPS_PER_CLUSTER = 4
LEAST_GROUP_SIZE, ALWAYS_AFFORDABLE = 15, 40  # tinier groups are odd offers, which would end up as clusters
SIZE_EXPONENT = 0.2  # Ward's criterion has 1, and so cuts a large family up
MAX_RUNS, RUNS_BUDGET = 7, 150_000  # the budget is in points x clusters; large files vary less between runs
MIXTURE_STEPS = 5
SHRINKAGE = 0.3  # added to the shared covariance, as a share of its mean variance


def merged(points: np.ndarray, clusters: int) -> Rule:
    """Of several seeded runs, the one that agrees most with the others."""
    runs = min(max(RUNS_BUDGET // (len(points) * clusters), 1), MAX_RUNS)
    rules = [_run(points, clusters, seed) for seed in range(runs)]
    found = [rule.place(points) for rule in rules]
    support = [sum(adjusted_rand(contingency(one, other)[0]) for other in found) for one in found]
    return rules[int(np.argmax(support))]


def small_groups(points: np.ndarray, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The centres of at most `count` k-means groups, none empty, and each point's group."""
    centres = kmeans(points, count, restarts=1, seed=seed) if count < len(points) else points
    used, groups = np.unique(nearest_of(centres).place(points), return_inverse=True)
    return centres[used], groups


def direction_cost(centres: np.ndarray, sizes: np.ndarray, centre: np.ndarray, size: float) -> np.ndarray:
    return (1 - unit(centres) @ unit(centre[None])[0]) * (sizes * size / (sizes + size)) ** SIZE_EXPONENT


def _run(points: np.ndarray, clusters: int, seed: int) -> Rule:
    affordable = max(len(points) // LEAST_GROUP_SIZE, ALWAYS_AFFORDABLE, clusters)
    centres, groups = small_groups(points, min(GROUPS_PER_CLUSTER * clusters, affordable), seed)
    return _settled(points, nearest_of(centres, merge_down(points, groups, clusters, direction_cost)))


def _settled(points: np.ndarray, rule: Rule) -> Rule:
    """Redraw the borders with a mixture of Gaussians that share one covariance, stopping before a cluster empties."""
    points = points.astype(np.float64)
    clusters = np.arange(rule.owners.max() + 1)
    shares = (rule.place(points) == clusters[:, None]).astype(float)  # (clusters, points)
    scatter = points.T @ points
    for _ in range(MIXTURE_STEPS):
        sizes = shares.sum(axis=1)
        means = shares @ points / sizes[:, None]
        within = scatter - (means.T * sizes) @ means
        floor = (SHRINKAGE * np.trace(within) + 1e-9 * np.trace(scatter)) / len(within) + 1e-30
        weights = len(points) * np.linalg.solve(within + floor * np.eye(len(within)), means.T).T
        biases = np.log(sizes) - 0.5 * (weights * means).sum(axis=1)
        scores = weights @ points.T + biases[:, None]
        if not np.bincount(scores.argmax(axis=0), minlength=len(clusters)).all():
            break
        rule, shares = Rule(weights, biases, clusters), np.exp(scores - scores.max(axis=0))
        shares /= shares.sum(axis=0)
    return rule
