import pandas as pd

from offermap.dashboard.charts.agreement import table_cells


def test_cells_have_counts_totals_and_frames_on_the_pairs_alone():
    cells = table_cells(pd.DataFrame([[30, 10, 0], [0, 0, 1]], ["a.b", "c"], ["x", "y", "z"]), paired=1)
    cells = cells.set_index(["row_name", "column_name"])
    assert cells["count"].unstack().loc[["a.b", "c", "Total"], "Total"].tolist() == [40, 1, 41]
    assert cells.index[cells.framed].tolist() == [("a.b", "x")]
    assert cells.loc[("a.b", "y"), ["of_row", "of_column"]].tolist() == [0.25, 1]
    assert cells.shade["a.b", "x"] > cells.shade["a.b", "y"] > cells.shade["c", "z"]
