from dataclasses import replace

import numpy as np
import pytest

from offermap import OffermapError, analyse, merge, model_of, read_offers, rename, split, undo
from offermap.core.editing import edit_tree, move_offers, subdivide
from offermap.core.project.partitions import read_partition, write_partition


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


def test_every_cluster_has_subclusters_that_new_offers_get_too(english_analysis):
    table = english_analysis.table()
    assert (table.groupby("subcluster").cluster.nunique() == 1).all()
    assert (table.groupby("cluster").subcluster.nunique() >= 2).all()
    assigned = model_of(english_analysis, predict_labels=False).assign(english_analysis.offers.table[:50])
    assert assigned.subcluster_name.equals(table.subcluster_name[:50])


def test_subdividing_keeps_the_cluster_above_its_parts(english_analysis):
    divided = subdivide(english_analysis, 1, 3)
    assert divided.names == english_analysis.names
    assert np.array_equal(divided.clusters, english_analysis.clusters)
    assert len(set(divided.subclusters[divided.clusters == 1])) == len(divided.partition.tree.under(1)) == 3


def test_one_table_renames_merges_and_moves(english_analysis):
    before = english_analysis
    (moved, moved_name), (promoted, _) = list(before.partition.tree.under(1).items())[:2]
    first, second = list(before.partition.tree.under(5))[:2]
    after = edit_tree(
        before,
        clusters=[(2, "Mine", None), (3, before.names[3], 2), (6, before.names[7], None), (7, before.names[6], None)],
        subclusters=[(moved, moved_name, 3), (promoted, "Alone", 0), (first, "Twins", None), (second, "Twins", None)],
    )
    table = after.table()
    assert set(table.cluster_name[np.isin(before.clusters, (2, 3)) | (before.subclusters == moved)]) == {"Mine"}
    assert np.array_equal(table.cluster_name == "Alone", before.subclusters == promoted)
    assert np.array_equal(after.subclusters == first, np.isin(before.subclusters, (first, second)))
    assert (after.names[6], after.names[7]) == (before.names[7], before.names[6])
    assert np.array_equal(after.model.place(after.corpus.counts), after.clusters)
    assert undo(after).table().equals(before.table())
    assert edit_tree(before, [(1, before.names[1], 1)]) is before


def test_moved_offers_stay_moved_and_move_no_new_offer(english_analysis):
    rows = np.flatnonzero(english_analysis.clusters == 1)[:3]
    moved = move_offers(english_analysis, rows, 2)
    assert (moved.clusters[rows] == 2).all() and moved.sizes[3] == english_analysis.sizes[3]
    assert np.array_equal(moved.model.place(moved.corpus.counts), english_analysis.clusters)
    assert set(move_offers(moved, rows, "New").table().cluster_name[rows]) == {"New"}


def test_a_cluster_that_loses_all_its_offers_goes(english_analysis):
    moved = move_offers(english_analysis, np.flatnonzero(english_analysis.clusters == 4), 2)
    assert 4 not in moved.names
    assert np.array_equal(moved.model.place(moved.corpus.counts), moved.clusters)


@pytest.fixture(scope="module")
def edited(english_analysis):
    subcluster = next(iter(english_analysis.partition.tree.under(6)))
    edited = rename(merge(rename(english_analysis, 1, "First"), [2, 3]), 2, "Both")
    edited = edit_tree(subdivide(split(edited, 4), 5, 3), subclusters=[(subcluster, "Small", 1)])
    return move_offers(edited, np.flatnonzero(edited.clusters == 7)[:2], 2)


def test_every_kind_of_edit_is_saved(edited):
    opened = replace(edited, partition=read_partition(write_partition(edited.partition)))
    assert opened.table().equals(edited.table())


def test_edits_follow_the_offers_into_new_clusters(edited):
    offers = read_offers(edited.offers.table[:5:-1])
    again = analyse(offers, edited.settings, previous=edited)
    old, new = edited.table().loc[offers.index], again.table()
    assert not again.fit_notices or "name" not in again.fit_notices[-1].replace("“Small”", "")
    for name in ("First", "Both"):
        assert np.mean(new.cluster_name[old.cluster_name == name] == name) > 0.85
    assert set(new.cluster_name[offers.index.isin(edited.partition.edits[-1].rows)]) <= {"Both"}
    assert len(again.names) == len(edited.names)


def test_edits_that_match_nothing_are_named_in_a_notice(edited):
    again = analyse(edited.offers, previous=edited, clusters=2)
    assert "First" not in again.names.values()
    assert "the name “First”" in again.notices[-1]


def test_a_given_name_wins_over_the_same_made_one(english_analysis):
    taken = english_analysis.names[2]
    swapped = rename(rename(english_analysis, 2, "Free"), 1, taken)
    again = analyse(read_offers(swapped.offers.table[::-1]), previous=swapped)
    assert again.names == swapped.names


@pytest.mark.parametrize("clusterer", ["merged", "average"])
def test_an_edit_does_not_hold_back_a_new_number_of_clusters(small_table, clusterer):
    edited = rename(analyse(small_table, clusters=10, clusterer=clusterer), 1, "Mine")
    for clusters in (11, 12):
        assert len(analyse(edited.offers, edited.settings, previous=edited, clusters=clusters).names) == clusters
