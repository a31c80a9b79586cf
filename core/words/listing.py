"""Lists of offers, and how a measure spreads over clusters and labels."""

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..clusters.agreement import UNPLACED
from ..errors import OffermapError

GROUPINGS = ("cluster", "label")


def best_first(scores: np.ndarray, order: np.ndarray, top: int) -> np.ndarray:
    """Where the `top` positive scores are. Ties follow `order`, so that the file's own order plays no part."""
    ranked = order[np.argsort(-scores[order].round(6), kind="stable")[:top]]
    return ranked[scores[ranked] > 1e-6]


def describe_offers(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    """The title, cluster and label of these offers, indexed by row."""
    offers, clusters = analysis.offers, analysis.clusters[rows]
    columns = {
        "title": offers.take(rows).text(offers.columns.title).to_pylist(),
        "cluster": pd.arrays.IntegerArray(clusters.astype(np.int64), clusters == UNPLACED),
        "cluster_name": [analysis.names.get(number) for number in clusters],
        "label": offers.labels[rows],
    }
    return pd.DataFrame(columns, index=pd.Index(rows, name="row"))


def groups_of(analysis: Analysis, by: str) -> pd.Categorical:
    """Each offer's cluster or label, by name; missing where it has none or a filter leaves it out."""
    if by not in GROUPINGS:
        raise OffermapError(f"Offers cannot be grouped by “{by}”. Choose among: {', '.join(GROUPINGS)}.")
    if by == "label":
        labels = analysis.offers.labels
        return pd.Categorical.from_codes(np.where(analysis.corpus.included, labels.codes, -1), labels.categories)
    codes = pd.Index(analysis.names).get_indexer(analysis.clusters)
    return pd.Categorical.from_codes(codes, list(analysis.names.values()))
