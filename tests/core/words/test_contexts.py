import math

import numpy as np
import pytest
from scipy import sparse

from offermap.core.words.bm25 import bm25
from offermap.core.words.contexts import (
    CONTEXT_WORDS,
    Uses,
    bm25_similarity,
    count_contexts,
    eowc_similarity,
    most_typical,
)

CONTEXTS = sparse.csr_array(np.array([[2.0, 1, 1, 0], [1, 1, 0, 0], [0, 0, 3, 3]]))  # lengths 4, 2 and 6


def test_eowc_is_the_chance_of_drawing_the_same_word_twice():
    assert eowc_similarity(CONTEXTS[[0]], CONTEXTS) == pytest.approx([3 / 8, 3 / 8, 1 / 8])


def test_bm25_weights_match_values_worked_out_on_paper():
    # k (1 - b + b |d| / 4) is 1.2, 0.75 and 1.65.
    expected = [[4.4 / 3.2, 1, 1, 0], [2.2 / 1.75, 2.2 / 1.75, 0, 0], [0, 0, 6.6 / 4.65, 6.6 / 4.65]]
    assert bm25(CONTEXTS, np.array([4, 2, 6]), 4).toarray() == pytest.approx(np.array(expected))


def test_bm25_similarity_matches_values_worked_out_on_paper():
    # Normalised, they are (11, 8, 8, 0) / 27, (1, 1, 0, 0) / 2 and (0, 0, 1, 1) / 2. IDF is ln 2, the last ln 4.
    assert bm25_similarity(CONTEXTS[[0]], CONTEXTS) / math.log(2) == pytest.approx([249 / 729, 19 / 54, 8 / 54])
    assert bm25_similarity(CONTEXTS[[2]], CONTEXTS) / math.log(2) == pytest.approx([8 / 54, 0, 3 / 4])


def test_a_context_stops_at_the_window_and_at_the_end_of_the_sentence():
    stems = np.array([1, 0, 2, 9, 3, 4, 4, 5, 6, 0])
    use = Uses(np.array([0]), np.array([3]), np.array([4]))
    assert count_contexts(use, np.arange(10), stems, (1, 10)).toarray().tolist() == [[0, 0, 1, 1, 2, 1, 0, 0, 0, 0]]


def test_a_large_context_loses_the_words_that_are_everywhere():
    frequencies = np.array([1000] * 5 + [1] * CONTEXT_WORDS)
    typical = most_typical(sparse.csr_array(np.ones((1, len(frequencies)))), frequencies)
    assert sorted(typical.indices) == list(range(5, len(frequencies)))
