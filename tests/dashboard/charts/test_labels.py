import numpy as np
import pandas as pd

from offermap.dashboard.charts.labels import confusion_map


def test_cells_keep_given_and_predicted_apart():
    cells = confusion_map(pd.DataFrame([[3, 1], [0, 9]], ["a.b", "c"], ["a.b", "c"])).data
    assert cells.set_index(["label", "cluster"]).loc[("a.b", "c"), ["offers", "of_label"]].tolist() == [1, 0.25]


def test_only_the_largest_labels_are_drawn():
    names = [f"label {size}" for size in range(50)]
    assert set(confusion_map(pd.DataFrame(np.diag(range(50)), names, names)).data.label) == set(names[10:])
