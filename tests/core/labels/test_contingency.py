import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from offermap.core.labels.contingency import contingency, gather, matched_share


def test_the_table_counts_the_scope_s_unit(english_analysis):
    found, counted = contingency(english_analysis), english_analysis.weights > 0
    expected = pd.crosstab(english_analysis.labels[counted], english_analysis.clusters[counted])
    assert np.array_equal(found.table.loc[expected.index, expected.columns], expected)
    assert found.share == matched_share(english_analysis, english_analysis.labels)
    assert contingency(english_analysis.scoped("rows")).total == english_analysis.agreement.offers > found.total


def test_the_largest_labels_are_kept_with_their_pairs_on_the_diagonal():
    table = pd.DataFrame(np.diag([2, 9, 1, 5]), list("abcd"), [1, 2, 3, 4])
    shown = gather(table, paired=4, most=3).named({2: "Two", 4: "Four"}, "clusters")
    assert shown.to_dict("split") == {
        "index": ["b", "d", "2 other labels"],
        "columns": ["Two", "Four", "2 other clusters"],
        "data": [[9, 0, 0], [0, 5, 0], [0, 0, 3]],
    }


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 9)), st.integers(2, 6))
def test_gathering_loses_nothing_and_each_cell_leads_to_what_it_counts(counts, most):
    table = pd.DataFrame(counts)
    gathered = gather(table, min(counts.shape), most)
    assert gathered.counts.sum() == counts.sum() and len(gathered.rows) <= most
    assert gathered.counts.diagonal()[: gathered.paired].all()
    for (row, column), count in np.ndenumerate(gathered.counts):
        assert table.loc[gathered.members(row, column)].to_numpy().sum() == count
