import numpy as np
import pytest

from offermap import OffermapError, merge, rename, split, undo


def test_renaming_changes_the_name_alone(english_analysis):
    table = rename(english_analysis, 2, "  Back   office ").table()
    assert set(table.cluster_name[table.cluster == 2]) == {"Back office"}
    assert table.cluster.equals(english_analysis.table().cluster)


def test_a_merger_moves_offers_and_scores_and_is_marked(english_analysis):
    merged = merge(rename(english_analysis, 5, "Mine"), [5, 2])
    assert merged.sizes[2] == english_analysis.sizes[2] + english_analysis.sizes[5]
    assert merged.names[2] == "Mine" and 5 not in merged.names
    assert merged.agreement.table.shape == (8, 7)
    assert merged.table().cluster_edited.tolist() == (merged.clusters == 2).tolist()


def test_a_split_divides_one_cluster_and_names_its_parts(english_analysis):
    parts = split(english_analysis, 1, 3)
    inside = english_analysis.clusters == 1
    assert set(parts.clusters[inside]) == {1, 9, 10}
    assert (parts.clusters[~inside] == english_analysis.clusters[~inside]).all()
    assert len(set(parts.names.values())) == 10


def test_undo_takes_back_the_last_edit(english_analysis):
    merged = merge(english_analysis, [1, 2])
    assert np.array_equal(undo(split(merged, 3)).clusters, merged.clusters)
    assert undo(merged).table().equals(english_analysis.table())


def test_impossible_edits_are_refused(english_analysis):
    for edit, arguments, message in (
        (rename, (1, " "), "1 to 80 characters"),
        (rename, (1, english_analysis.names[2]), "already called"),
        (merge, ([1, 1],), "at least two"),
        (merge, ([1, 99],), "no cluster 99"),
        (split, (1, 5000), "Choose from 2 to"),
    ):
        with pytest.raises(OffermapError, match=message):
            edit(english_analysis, *arguments)
