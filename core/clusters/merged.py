"""The recommended clusterer: many small k-means groups, merged by direction, so that families can differ in size."""

import numpy as np

from ..space.geometry import unit
from .hierarchy import merge_down
from .kmeans import kmeans
from .rule import Rule, nearest_of


def merged(points: np.ndarray, clusters: int) -> Rule:
    centres = kmeans(points, min(3 * clusters, len(points)), restarts=4)
    used, groups = np.unique(nearest_of(centres).place(points), return_inverse=True)
    return nearest_of(centres[used], merge_down(points, groups, clusters, _cost))


def _cost(centres: np.ndarray, sizes: np.ndarray, centre: np.ndarray, size: float) -> np.ndarray:
    return (1 - unit(centres) @ unit(centre[None])[0]) * (sizes * size / (sizes + size)) ** 0.25
