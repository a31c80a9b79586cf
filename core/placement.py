"""The columns that say where each offer went, or why it went nowhere."""

import numpy as np
import pandas as pd

from .clusters.agreement import UNPLACED
from .clusters.partition import Partition
from .text.counts import Counts

REASONS = ("left out by a filter", "none of its words is used by the clusters", "no usable text")


def placement_table(
    clusters: np.ndarray, partition: Partition, counts: Counts, included: np.ndarray | bool = True
) -> pd.DataFrame:
    unplaced, names = clusters == UNPLACED, partition.names
    reasons = np.select([~unplaced, np.logical_not(included), counts.unknown > 0], [-1, 0, 1], 2)
    table = pd.DataFrame(
        {
            "cluster": pd.arrays.IntegerArray(clusters.astype(np.int64), unplaced),
            "cluster_name": pd.Categorical.from_codes(pd.Index(names).get_indexer(clusters), list(names.values())),
            "unplaced_reason": pd.Categorical.from_codes(reasons, list(REASONS)),
        }
    )
    if partition.regrouped:
        edited = [number for edit in partition.edits if edit.moves_offers for number in edit.names]
        table["cluster_edited"] = np.isin(clusters, edited)
    return table
