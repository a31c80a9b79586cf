"""How a fitted clustering places any point."""

from dataclasses import dataclass

import numpy as np

from ..batches import in_batches
from ..space.geometry import unit


@dataclass(frozen=True, eq=False)
class Rule:
    """A point goes to the owner of the prototype with the best linear score.

    That one form covers the nearest centroid, the nearest fitted offer and a tied Gaussian mixture.
    """

    weights: np.ndarray  # (prototypes, dimensions)
    biases: np.ndarray  # (prototypes,)
    owners: np.ndarray  # (prototypes,) the cluster of each
    cosine: bool = False  # points are scaled to length 1 first

    def equals(self, other: "Rule") -> bool:
        """Whether both are the same rule. The same prototypes may be shared out among another number of clusters."""
        return all(np.array_equal(own, getattr(other, name)) for name, own in vars(self).items())

    def place(self, points: np.ndarray) -> np.ndarray:
        """The cluster of each of the points, which have shape (points, dimensions)."""

        def best(rows: slice) -> np.ndarray:
            batch = points[rows].astype(np.float64)
            scores = (unit(batch) if self.cosine else batch) @ self.weights.T + self.biases
            return scores.argmax(axis=1)

        return self.owners[np.concatenate(in_batches(best, len(points)))]


def nearest_of(prototypes: np.ndarray, owners: np.ndarray | None = None) -> Rule:
    """The rule that sends a point to its nearest prototype's owner; by default each prototype is a cluster."""
    prototypes = prototypes.astype(np.float64)
    return Rule(
        prototypes, -0.5 * (prototypes**2).sum(axis=1), np.arange(len(prototypes)) if owners is None else owners
    )
