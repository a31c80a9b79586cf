"""The words behind a label, and behind one suggestion."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..space.geometry import membership
from .classification import Classification, classified
from .examples import NONE
from .features import Features

MIN_SHARE_OF_BEST = 0.15  # weaker words would be noise


@derived("offers", "corpus", "unreviewed_labels")
def telling_terms(analysis: Analysis, count: int = 15) -> pd.DataFrame:
    """The `label_terms` of an analysis."""
    return label_terms(classified(analysis), count)


def label_terms(found: Classification, count: int = 10) -> pd.DataFrame:
    """`label`, `term` and `weight`: the words and phrases that add most to each label's score in its own offers."""
    names, codes = found.classifier.features.names, found.training.codes
    sums = membership(codes, len(found.labels)) @ found.cells[:, : len(names)]
    tables = []
    for code, label in enumerate(found.labels):
        mean = sums[[code]] / np.sum(codes == code)
        pulls = mean.data * found.classifier.ridge.weights[mean.indices, code]
        tables.append(strongest(names[mean.indices], pulls, count).assign(label=label))
    return pd.concat(tables, ignore_index=True)[["label", "term", "weight"]]


def arguments(found: Classification, row: int, count: int = 8) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms that argue for an offer's predicted label, then for its given one, in the model that judged it."""
    features, examples = found.classifier.features, found.examples
    cells = features.transform(found.training.texts, np.array([row]))[:, : len(features.names)]
    fold = examples.folds[row]
    ridge = found.classifier.ridge if fold == NONE else found.fold_models[fold]
    weights = ridge.weights[cells.indices]
    for_given = weights[:, examples.codes[row]] if examples.codes[row] != NONE else 0
    pulls, names = cells.data * (weights[:, found.predicted[row]] - for_given), features.names[cells.indices]
    return strongest(names, pulls, count), strongest(names, -pulls, count)


def rows_holding(term: str, features: Features, cells: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
    """Those of the rows, whose features are `cells`, that hold the term."""
    return rows[np.diff(cells[:, np.flatnonzero(features.names == term)].indptr) > 0]


def strongest(names: np.ndarray, weights: np.ndarray, count: int) -> pd.DataFrame:
    """`term` and `weight` of the named columns that weigh most, above 0."""
    weights = np.where(names != "", weights, 0)
    best = np.flatnonzero(weights > MIN_SHARE_OF_BEST * weights.max(initial=0))
    best = best[np.argsort(-weights[best], kind="stable")[:count]]
    return pd.DataFrame({"term": pd.array(names[best], dtype="str"), "weight": weights[best].astype(float)})
