from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from offermap.core.clusters.agreement import agree, score_table, score_with_misses
from offermap.core.clusters.matching import best_f, best_kappa

WORKED = np.array([[3, 25, 14], [0, 0, 15], [2, 20, 20]])


def offers_of(table):
    labels, clusters = np.nonzero(table)
    return np.repeat(labels, table[labels, clusters]), np.repeat(clusters + 1, table[labels, clusters])


def brute_force(table):
    size = max(table.shape)
    padded = np.zeros((size, size))
    padded[: table.shape[0], : table.shape[1]] = table
    allocations = np.array(list(permutations(range(size))))
    hits, rows, columns = padded[np.arange(size), allocations], padded.sum(axis=1), padded.sum(axis=0)[allocations]
    observed, expected = hits.sum(axis=1) / table.sum(), (rows * columns).sum(axis=1) / table.sum() ** 2
    precision = (hits / np.maximum(columns, 1)).sum(axis=1) / table.shape[1]
    recall = (hits / np.maximum(rows, 1)).sum(axis=1) / table.shape[0]
    f = 2 * precision * recall / np.maximum(precision + recall, 1e-300)
    return ((observed - expected) / (1 - expected)).max(), f.max()


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = draw(st.integers(2, 7)), draw(st.integers(1, 7))
    table = random.poisson(random.gamma(draw(st.sampled_from([0.2, 1, 5])), 8, shape))
    table[np.arange(shape[0]), random.integers(shape[1], size=shape[0])] += 1
    return table[:, table.any(axis=0)]


def test_the_worked_example():
    scores = score_table(WORKED)
    found = scores.rand, scores.adjusted_rand, scores.kappa, scores.f
    assert found == pytest.approx((0.542292, 0.051158, 0.189922, 0.480798), abs=1e-6)
    assert best_kappa(WORKED, WORKED.sum(axis=1)).clusters.tolist() == [1, 2, 0]
    assert best_f(WORKED, WORKED.sum(axis=1)).clusters.tolist() == [0, 2, 1]


@settings(max_examples=300)
@given(tables())
def test_best_kappa_and_f_match_brute_force(table):
    scores = score_table(table)
    assert scores.f_is_exact
    assert (scores.kappa, scores.f) == pytest.approx(brute_force(table), abs=1e-9)


@given(tables())
def test_adjusted_rand_and_nmi_match_scikit_learn(table):
    scores, offers = score_table(table), offers_of(table)
    assert scores.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(*offers), abs=1e-9)
    assert scores.nmi == pytest.approx(metrics.normalized_mutual_info_score(*offers), abs=1e-9)


def test_a_search_cut_short_says_so():
    assert not best_f(WORKED, WORKED.sum(axis=1), branches=1).exact


def test_matched_pairs_lie_on_the_diagonal_with_their_precision_and_recall():
    labels, clusters = offers_of(np.array([[1, 0, 9], [6, 2, 0]]))
    agreement = agree(pd.Categorical.from_codes(labels, ["a", "b"]), clusters)
    assert agreement.table.columns.tolist() == [3, 1, 2]
    assert agreement.by_label.to_numpy().tolist() == [["a", 10, 3, 1, 0.9], ["b", 8, 1, 6 / 7, 0.75]]


def test_chance_is_what_shuffled_labels_score():
    labels, clusters = offers_of(12 * np.eye(4, dtype=int))
    chance = agree(pd.Categorical(labels), clusters).chance
    assert chance.kappa == pytest.approx(0.16, abs=0.03)
    assert chance.adjusted_rand == pytest.approx(0, abs=0.02)


def test_an_offer_left_out_is_a_miss_when_methods_are_compared():
    labels, clusters = np.repeat([0, 1], 4), np.array([1, 1, 1, 1, 2, 2, 0, 0])
    assert score_with_misses(labels, clusters).kappa == pytest.approx(metrics.cohen_kappa_score(labels + 1, clusters))
    assert agree(pd.Categorical(labels), clusters).scores == score_with_misses(labels, clusters)
