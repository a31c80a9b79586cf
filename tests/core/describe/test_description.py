import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from offermap.core.describe.description import characteristic_terms, summary, typical_offers
from offermap.core.text.cleaning import plain_text
from offermap.core.text.tokeniser import tokenise


@pytest.fixture
def logistics(english_analysis):
    return np.bincount(english_analysis.clusters[english_analysis.offers.labels == "Logistics"]).argmax()


def test_terms_carry_their_true_counts_and_test_values(english_analysis, logistics):
    corpus = english_analysis.corpus
    terms = characteristic_terms(english_analysis)[logistics]
    assert "warehouse" in terms["term"].tolist()
    assert terms["test_value"].is_monotonic_decreasing

    last, table = terms.iloc[-1], corpus.counts[corpus.fitted].total.toarray().astype(int)
    inside, uses = (
        english_analysis.clusters[corpus.fitted] == logistics,
        table[:, corpus.vocabulary.terms.index(last.term)],
    )
    assert (last.uses, last.all_uses) == (uses[inside].sum(), uses.sum())
    assert (last.inside, last.outside) == pytest.approx((np.mean(uses[inside] > 0), np.mean(uses[~inside] > 0)))
    tail = stats.hypergeom.sf(last.uses - 1, table.sum(), uses.sum(), table[inside].sum())
    assert last.test_value == pytest.approx(stats.norm.isf(tail), abs=1e-4)


def test_typical_offers_are_the_whole_cluster_from_its_centre_outwards(english_analysis, logistics):
    rows, points = typical_offers(english_analysis, logistics), english_analysis.points
    assert sorted(rows) == np.flatnonzero(english_analysis.clusters == logistics).tolist()
    fitted = points[rows[np.isin(rows, english_analysis.corpus.fitted)]]
    centre = (fitted / np.linalg.norm(fitted, axis=1, keepdims=True)).mean(axis=0)
    assert np.diff(cdist([centre], fitted, "cosine")[0]).min() > -1e-6


def test_a_summary_quotes_different_offers_of_its_cluster_and_no_boilerplate(english_analysis):
    descriptions = english_analysis.offers.table["description"]
    for cluster in english_analysis.names:
        rows, sentences = zip(*summary(english_analysis, cluster), strict=True)
        assert len(set(rows)) == len(set(sentences)) == 3
        assert (english_analysis.clusters[list(rows)] == cluster).all()
        for row, sentence in zip(rows, sentences, strict=True):
            assert sentence in " ".join(plain_text(descriptions[row]).split())
        keys = tokenise(pa.chunked_array([sentences], pa.large_string())).sentences.text_keys
        assert not np.isin(keys, english_analysis.corpus.vocabulary.boilerplate).any()
