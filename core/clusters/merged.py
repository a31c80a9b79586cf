"""The recommended clusterer: many small k-means groups, merged by direction, so that families can differ in size."""

import numpy as np

from ..space.geometry import unit
from .agreement import adjusted_rand, contingency
from .hierarchy import merge_down
from .kmeans import kmeans
from .rule import Rule, nearest_of

GROUPS_PER_CLUSTER = 4  # enough for a small family to get a group of its own
LEAST_GROUP_SIZE = 15  # on average; tinier groups are odd offers, which would end up as clusters
ALWAYS_AFFORDABLE = 40  # groups; in a small file, tiny ones are the only way to find its small families
SIZE_EXPONENT = 0.2  # Ward's criterion has 1, and so cuts a large family up
MAX_RUNS = 7  # more runs make the clusters steadier when a few offers change, though no better on average
RUNS_BUDGET = 150_000  # in points x clusters; large files vary less between runs, and get fewer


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
    """The cost of merging one group with each of the others: 1 - cosine, a little more for large groups."""
    cosines = unit(centres) @ unit(centre[None])[0]
    return (1 - cosines) * (sizes * size / (sizes + size)) ** SIZE_EXPONENT


def _run(points: np.ndarray, clusters: int, seed: int) -> Rule:
    affordable = max(len(points) // LEAST_GROUP_SIZE, ALWAYS_AFFORDABLE, clusters)
    centres, groups = small_groups(points, min(GROUPS_PER_CLUSTER * clusters, affordable), seed)
    return nearest_of(centres, merge_down(points, groups, clusters, direction_cost))
