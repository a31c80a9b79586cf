from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

from offermap.core.clusters.suggestion import suggest_clusters
from offermap.core.offers import read_offers
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus
from offermap.core.text.counts import Counts

ROOT = Path(__file__).parents[3]


def suggestion_for(table):
    body = sparse.csr_array(table, dtype=np.float32)
    return suggest_clusters(Counts(sparse.csr_array(body.shape, dtype=np.float32), body, np.zeros(len(table), int)))


@pytest.mark.parametrize(
    ("file", "families"),
    [("tests/files/clean.csv", 4), ("sample_data/offers_en.csv", 8), ("sample_data/offers_fr.csv", 8)],
)
def test_the_suggestion_is_the_number_of_families_and_the_top_of_its_curve(file, families):
    corpus = build_corpus(read_offers(ROOT / file), TextSettings())
    suggestion = suggest_clusters(corpus.counts[corpus.fitted])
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
