"""How the clusters relate: which are near, the tree that joins them, and the CA of clusters and terms."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from ..analysis import Analysis
from ..space.axes import Cloud, clouds
from ..space.factors import fit_ca
from ..space.geometry import membership
from ..text.counts import Counts
from .neighbours import cluster_centres, dissimilarities


def cluster_dissimilarities(analysis: Analysis) -> pd.DataFrame:
    """Between the clusters' centres, indexed both ways by cluster number."""
    centres = np.array(list(cluster_centres(analysis).values()), np.float64)
    numbers = list(analysis.names)
    return pd.DataFrame([dissimilarities(analysis, centres, centre) for centre in centres], numbers, numbers)


def nearest_clusters(analysis: Analysis, cluster: int) -> pd.Series:
    """The dissimilarity of each other cluster, by number, the nearest first."""
    return cluster_dissimilarities(analysis)[cluster].drop(cluster).sort_values(kind="stable")


def cluster_tree(analysis: Analysis) -> tuple[list[int], pd.DataFrame]:
    """An average-linkage dendrogram: the clusters in the order of its leaves, and the corners of its links.

    A corner has its `link`, its `step` along it, its `height`, and its `place` among the leaves, from 0.
    """
    apart = cluster_dissimilarities(analysis)
    if len(apart) < 2:
        return list(apart.index), pd.DataFrame(columns=["link", "step", "height", "place"], dtype=float)
    tree = hierarchy.linkage(squareform(apart.to_numpy(), checks=False), "average", optimal_ordering=True)
    drawn = hierarchy.dendrogram(tree, no_plot=True)
    link, step = np.divmod(np.arange(4 * len(tree)), 4)
    places = (np.ravel(drawn["icoord"]) - 5) / 10  # SciPy puts the leaves at 5, 15, 25...
    corners = pd.DataFrame({"link": link, "step": step, "height": np.ravel(drawn["dcoord"]), "place": places})
    return apart.index[drawn["leaves"]].tolist(), corners


def cluster_correspondence(analysis: Analysis) -> tuple[Cloud, Cloud, np.ndarray]:
    """The first plane of the clusters x terms table: its clusters, its terms, and its axes' shares of inertia."""
    fitted = analysis.corpus.fitted
    groups = pd.Index(analysis.names).get_indexer(analysis.clusters[fitted])
    table = membership(groups, len(analysis.names)) @ analysis.corpus.counts[fitted].total
    space = fit_ca(table, 2)
    return *clouds(space, Counts(sparse.csr_array(table.shape), table, np.zeros(table.shape[0]))), space.shares
