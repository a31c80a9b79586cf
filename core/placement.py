"""The columns that say where each offer went, or why it went nowhere."""

import numpy as np
import pandas as pd

from .clusters.agreement import UNPLACED
from .clusters.partition import Partition
from .text.corpus import Corpus
from .text.counts import Counts

REASONS = ("left out by a filter", "none of its words is used by the clusters", "no usable text")
FILTERED, UNKNOWN_WORDS, NO_TEXT = range(len(REASONS))


def placement_table(
    subclusters: np.ndarray, partition: Partition, counts: Counts, included: np.ndarray | bool = True
) -> pd.DataFrame:
    """One row for each offer, from its sub-cluster."""
    clusters, unplaced = partition.tree.clusters_of(subclusters), subclusters == UNPLACED
    subcluster_names = {number: one.name for number, one in partition.tree.subclusters.items()}
    reasons = np.select([np.logical_not(included), counts.unknown > 0], [FILTERED, UNKNOWN_WORDS], NO_TEXT)
    table = pd.DataFrame(
        {
            "cluster": pd.arrays.IntegerArray(clusters.astype(np.int64), unplaced),
            "cluster_name": _named(clusters, partition.names),
            "subcluster": pd.arrays.IntegerArray(subclusters.astype(np.int64), unplaced.copy()),
            "subcluster_name": _named(subclusters, subcluster_names),
            "unplaced_reason": pd.Categorical.from_codes(np.where(unplaced, reasons, -1), list(REASONS)),
        }
    )
    if partition.regrouped:
        table["cluster_edited"] = np.isin(clusters, list(partition.regrouped))
    return table


def repost_groups(corpus: Corpus) -> pd.arrays.IntegerArray:
    """The same number, from 1, for the offers of a group of reposts; missing for an offer that has none."""
    reposted = corpus.rows_where(corpus.is_reposted)
    groups = np.zeros(len(corpus.originals), int)
    groups[reposted] = pd.factorize(corpus.originals[reposted])[0] + 1
    return pd.arrays.IntegerArray(groups, groups == 0)


def _named(numbers: np.ndarray, names: dict[int, str]) -> pd.Categorical:
    by_number = pd.Categorical(list(names.values()), list(dict.fromkeys(names.values())))
    return by_number.take(pd.Index(names).get_indexer(numbers), allow_fill=True)
