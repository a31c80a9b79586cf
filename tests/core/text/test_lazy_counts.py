import numpy as np
import pandas as pd
import pytest

import offermap
from offermap.core.text import corpus
from offermap.core.text.lazy_counts import LazyCounts


@pytest.fixture
def lazy_analysis(english_offers, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_STORED_TOKENS", 0)
    return offermap.analyse(english_offers)


def test_a_huge_file_is_clustered_alike_without_storing_its_counts(english_analysis, lazy_analysis):
    pd.testing.assert_frame_equal(lazy_analysis.results(), english_analysis.results())
    assert lazy_analysis.totals == english_analysis.totals
    assert lazy_analysis.notices == english_analysis.notices
    assert isinstance(lazy_analysis.corpus.counts, LazyCounts)
    assert "body" not in vars(lazy_analysis.corpus.counts)


@pytest.mark.parametrize("rows", [slice(3, 9), np.array([7, 2, 7, -1]), np.array([], int)])
def test_any_rows_are_counted_as_they_would_be_stored(english_analysis, lazy_analysis, rows):
    stored, lazy = english_analysis.corpus.counts[rows], lazy_analysis.corpus.counts[rows]
    assert np.array_equal(stored.body.toarray(), lazy.body.toarray())


def test_they_are_saved_as_any_counts_are(english_analysis, lazy_analysis, tmp_path):
    offermap.save_analysis(lazy_analysis, tmp_path / "huge.offermap")
    opened = offermap.open_analysis(tmp_path / "huge.offermap")
    assert (opened.corpus.counts.body != english_analysis.corpus.counts.body).nnz == 0
