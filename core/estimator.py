"""offermap's clustering as a scikit-learn estimator."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from .assignment import model_of
from .errors import OffermapError
from .fitting import analyse
from .offers import Offers, read_offers
from .text.counts import Counts

Texts: TypeAlias = pd.DataFrame | Iterable[str]


class OfferMap(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """Cluster job offers, given as a DataFrame (whose columns are found as in a file) or as a list of texts.

    The parameters are the settings of the same names; None leaves the choice to offermap. As usual in scikit-learn,
    clusters are numbered from 0, and an offer that cannot be placed gets -1.

    Attributes:
        labels_: The cluster of each fitted offer, of shape (offers,).
        names_: Each cluster's name, by number.
        model_: What places new offers.
    """

    def __init__(
        self,
        clusters: int | None = None,
        *,
        method: str = "recommended",
        dissimilarity: str = "cosine",
        dimensions: int | None = None,
        clusterer: str | None = None,
        language: str | None = None,
        excluded_words: Sequence[str] = (),
    ) -> None:
        self.clusters = clusters
        self.method = method
        self.dissimilarity = dissimilarity
        self.dimensions = dimensions
        self.clusterer = clusterer
        self.language = language
        self.excluded_words = excluded_words

    def fit(self, X: Texts, y: object = None) -> Self:
        """Learn the terms, the space and the clusters. `y` is ignored."""
        analysis = analyse(_offers(X), **self.get_params())
        self.model_ = model_of(analysis, predict_labels=False)
        self.labels_ = analysis.clusters - 1
        self.names_ = {number - 1: name for number, name in analysis.names.items()}
        self._n_features_out = analysis.space.dimensions
        return self

    def predict(self, X: Texts) -> np.ndarray:
        """Each offer's cluster, of shape (offers,)."""
        counts = self._count(X)
        return self.model_.place(counts) - 1

    def transform(self, X: Texts) -> np.ndarray:
        """Each offer's coordinates in the fitted space, of shape (offers, dimensions)."""
        counts = self._count(X)
        return self.model_.project(counts)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _count(self, X: Texts) -> Counts:
        check_is_fitted(self)
        return self.model_.count(self.model_.aligned(X if isinstance(X, pd.DataFrame) else _offers(X)))


def _offers(X: Texts) -> Offers:
    if isinstance(X, pd.DataFrame):
        return read_offers(X)
    texts = np.asarray(X if isinstance(X, str) else list(X), dtype=object)
    if texts.ndim != 1:
        raise OffermapError("Give a DataFrame of offers, or a list with one text for each offer.")
    return read_offers(pd.DataFrame({"description": pd.array(texts, dtype="str")}), description="description")
