import numpy as np
import pandas as pd
import prince
import pytest

from offermap.core import editing
from offermap.core.describe.relations import (
    cluster_correspondence,
    cluster_dissimilarities,
    cluster_tree,
    nearest_clusters,
)


@pytest.fixture
def edited(english_analysis):
    return editing.merge(english_analysis, [2, 3])  # leaves a gap in the numbers


def test_the_lowest_link_joins_the_two_nearest_clusters(edited):
    leaves, corners = cluster_tree(edited)
    assert sorted(leaves) == list(edited.names)
    lowest = corners[corners["link"] == corners.groupby("link")["height"].max().idxmin()]
    first, second = (leaves[int(place)] for place in lowest["place"].unique())
    apart = cluster_dissimilarities(edited).to_numpy()
    assert lowest["height"].max() == pytest.approx(apart[np.triu_indices(len(apart), 1)].min())
    assert nearest_clusters(edited, first).index[0] == second


def test_the_map_of_clusters_and_terms_matches_prince(edited):
    fitted = edited.corpus.fitted
    table = pd.DataFrame(edited.corpus.counts[fitted].total.toarray()).groupby(edited.clusters[fitted]).sum()
    oracle = prince.CA(engine="scipy").fit(table.astype(float))
    clusters, terms, shares = cluster_correspondence(edited)
    assert 100 * shares == pytest.approx(oracle.percentage_of_variance_, abs=1e-3)
    assert np.abs(clusters.coordinates) == pytest.approx(oracle.row_coordinates(table).abs().values, abs=1e-3)
    assert np.abs(terms.coordinates) == pytest.approx(oracle.column_coordinates(table).abs().values, abs=1e-3)
