import numpy as np
import pandas as pd

from offermap.core.clusters.agreement import agree
from offermap.dashboard.charts.agreement import MOST_LABELS, agreement_cells, heat_map


def test_cells_count_the_offers_and_frame_the_matched_pairs():
    agreement = agree(pd.Categorical(list("aaabbbb")), np.array([5, 5, 2, 2, 2, 2, 9]))
    cells = agreement_cells(agreement, {2: "Two", 5: "Five", 9: "Nine"}).set_index(["label", "name"])
    assert cells.offers[cells.offers > 0].to_dict() == {
        ("a", "Five"): 2,
        ("a", "Two"): 1,
        ("b", "Two"): 3,
        ("b", "Nine"): 1,
    }
    assert cells.index[cells.matched].tolist() == [("b", "Two"), ("a", "Five")]
    assert cells.loc["a", "Two"][["of_label", "of_cluster"]].tolist() == [1 / 3, 1 / 4]


def test_a_large_table_is_cut_to_its_corner_but_shares_are_of_the_whole():
    agreement = agree(pd.Categorical([f"label {row}" for row in range(100)]), np.arange(100) % 2 + 1)
    cells = agreement_cells(agreement, {1: "One", 2: "Two"})
    assert cells.of_cluster.max() == 1 / 50
    assert len(heat_map(cells).to_dict()["layer"][0]["encoding"]["x"]["scale"]["domain"]) == MOST_LABELS
