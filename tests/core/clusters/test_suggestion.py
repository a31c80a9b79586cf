from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from offermap import analyse
from offermap.core.clusters.suggestion import count_labels, suggest_clusters
from offermap.core.space.recommended import fit_recommended
from offermap.core.text.counts import Counts

ROOT = Path(__file__).parents[3]


def suggestion_for(table):
    body = sparse.csr_array(table, dtype=np.float32)
    counts = Counts(sparse.csr_array(body.shape, dtype=np.float32), body, np.zeros(len(table), int))
    return suggest_clusters(fit_recommended(counts, 40).project(counts))


@pytest.mark.parametrize(
    ("file", "families"),
    [("tests/files/clean.csv", 4), ("sample_data/offers_en.csv", 8), ("sample_data/offers_fr.csv", 8)],
)
def test_the_suggestion_is_the_number_of_families_and_the_top_of_its_curve(file, families):
    suggestion = analyse(pd.read_csv(ROOT / file)[["title", "description"]]).suggestion
    assert suggestion.clusters == families == suggestion.tried[suggestion.scores.argmax()]


@pytest.mark.parametrize("families", [2, 6, 15])
def test_planted_families_are_counted(families):
    rates = np.repeat(np.eye(families), 20, axis=1)[np.arange(600) % families] + 0.02
    assert suggestion_for(np.random.default_rng(0).poisson(rates)).clusters == families


def test_identical_offers_are_one_cluster_with_no_curve():
    suggestion = suggestion_for(np.ones((5, 3)))
    assert (suggestion.clusters, len(suggestion.tried), len(suggestion.scores)) == (1, 0, 0)


@pytest.mark.parametrize(("offers", "clusters"), [(2, 2), (9, 3)])
def test_a_handful_of_unrelated_offers_is_not_split_into_single_ones(offers, clusters):
    assert suggestion_for(np.eye(offers)).clusters == clusters


@pytest.mark.parametrize(("offers", "spread", "clusters"), [(900, 0.15, 8), (300, 0.15, 6), (900, 0.03, 6)])
def test_only_a_large_and_varied_file_gets_more_clusters_than_its_broad_families(offers, spread, clusters):
    points = np.eye(40)[np.arange(offers) % 6] + np.random.default_rng(0).normal(0, spread, (offers, 40))
    assert suggest_clusters(points).clusters == clusters


def test_forty_titles_get_a_few_clusters_of_several_offers(english_offers):
    sizes = list(analyse(english_offers.table[["title"]].head(40)).sizes.values())
    assert 4 <= len(sizes) <= 6 and np.median(sizes) >= 4


@pytest.mark.parametrize(
    ("sizes", "count"),
    [
        ([50] * 20, 20),
        ([50] * 21, None),
        ([50], None),
        ([], None),
        ([20, 19, 1], 3),  # in a small file, one offer is no slip
        ([2000, 900, 5], 3),  # nor is a small label in a clean scheme
        ([100] * 8 + [1, 1, 2], 8),
        ([1000] * 12 + [5] * 30, 12),
        ([100] * 8 + [3] * 90, None),  # a long tail is a fine scheme
    ],
)
def test_labels_are_counted_if_they_are_few_stray_ones_aside(sizes, count):
    codes = np.append(np.repeat(np.arange(len(sizes)), np.array(sizes, int)), [-1] * 10)
    assert count_labels(codes) == count
