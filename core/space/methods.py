"""The methods by name, and the projection of any number of offers."""

import numpy as np

from ..batches import in_batches
from ..settings import SpaceSettings
from ..text.counts import Counts
from .factors import FactorSpace, fit_ca, fit_lsa
from .recommended import JoinedSpace, default_dimensions, fit_recommended

Space = FactorSpace | JoinedSpace

LSA_WEIGHTS = {
    "lsa-tf": ("frequency", "none"),
    "lsa-tfidf": ("frequency", "idf"),
    "lsa-logentropy": ("logarithm", "entropy"),
}
PAPER_DIMENSIONS = 60  # where the paper's best method peaks


def wanted_dimensions(settings: SpaceSettings, clusters: int) -> int:
    """The number of dimensions that was asked for, or else the method's own."""
    return settings.dimensions or (
        default_dimensions(clusters) if settings.method == "recommended" else PAPER_DIMENSIONS
    )


def fit_space(counts: Counts, settings: SpaceSettings, dimensions: int) -> Space:
    """A space with that many dimensions, or with all those that the table has."""
    if settings.method == "recommended":
        return fit_recommended(counts, dimensions)
    if settings.method == "ca":
        return fit_ca(counts.total, dimensions)
    local, global_ = LSA_WEIGHTS[settings.method]
    return fit_lsa(counts.total, dimensions, settings.local_weight or local, settings.global_weight or global_)


def placeable(space: Space, counts: Counts) -> np.ndarray:
    """Whether each offer has a place: it holds a term or, in the recommended space, a word of the catalogue."""
    has_terms = counts.sizes > 0
    if isinstance(space, JoinedSpace) and space.families and not has_terms.all():
        has_terms[~has_terms] = space.families.recognises(counts[np.flatnonzero(~has_terms)])
    return has_terms


def project(space: Space, counts: Counts) -> np.ndarray:
    """Any offers' coordinates, of shape (offers, dimensions), in float32."""
    points = np.empty((len(counts), space.dimensions), np.float32)

    def fill(rows: slice) -> None:
        points[rows] = space.project(counts[rows])

    in_batches(fill, len(counts))
    return points
