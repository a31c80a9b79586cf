"""Lists of offers, the best first."""

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..clusters.agreement import UNPLACED

DECIMALS = 6  # scores that differ by less are ties, or nothing


def best_first(scores: np.ndarray, order: np.ndarray, top: int) -> np.ndarray:
    """Where the `top` positive scores are. Ties follow `order`, so that the file's own order plays no part."""
    if len(order) > top:  # sorting all of a large file would be most of a search's time
        order = order[scores[order] >= np.partition(scores, -top)[-top] - 10.0**-DECIMALS]
    ranked = order[np.argsort(-scores[order].round(DECIMALS), kind="stable")[:top]]
    return ranked[scores[ranked] > 10.0**-DECIMALS]


def describe_offers(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    """The title, cluster and label of these offers, indexed by row."""
    offers, clusters = analysis.offers, analysis.clusters[rows]
    columns = {
        "title": offers.take(rows).text(offers.columns.title).to_pylist(),
        "cluster": pd.arrays.IntegerArray(clusters.astype(np.int64), clusters == UNPLACED),
        "cluster_name": [analysis.names.get(number) for number in clusters],
        "label": analysis.labels[rows],
    }
    return pd.DataFrame(columns, index=pd.Index(rows, name="row"))
