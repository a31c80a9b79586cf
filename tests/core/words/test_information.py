import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

from offermap.core.words.information import attraction, conditional_entropy, entropy, mutual_information

tables = st.tuples(*[st.integers(0, 10**6)] * 4).filter(any)


def margins(both, only_x, only_y, neither):
    return both, both + only_x, both + only_y, both + only_x + only_y + neither


def test_entropies_match_values_worked_out_on_paper():
    assert [entropy(x, 8) for x in (0, 2, 4, 8)] == pytest.approx([0, 0.811278, 1, 0], abs=1e-6)
    # Half of the segments hold Y; X is in half of those and in none of the others.
    assert conditional_entropy(*margins(2, 0, 2, 4)) == pytest.approx(0.5)
    assert mutual_information(*margins(2, 0, 2, 4)) == pytest.approx(0.311278, abs=1e-6)


def test_dunnings_table_gives_his_log_likelihood_ratio():
    table = margins(110, 2442, 111, 29114)
    assert mutual_information(*table) == pytest.approx(0.00614547, abs=1e-8)
    assert 2 * table[3] * math.log(2) * mutual_information(*table) == pytest.approx(270.72, abs=0.005)


def test_words_that_avoid_each_other_are_informative_with_a_negative_sign():
    assert (mutual_information(*margins(0, 5, 5, 0)), attraction(*margins(0, 5, 5, 0))) == (pytest.approx(1), -1)
    assert (attraction(*margins(5, 0, 0, 5)), attraction(*margins(2, 2, 2, 2))) == (1, 0)


@given(tables)
def test_knowing_another_word_never_raises_the_entropy(cells):
    both, x, y, total = margins(*cells)
    assert 0 <= conditional_entropy(both, x, y, total) <= entropy(x, total) + 1e-12


@given(tables)
def test_a_word_leaves_nothing_to_guess_about_itself(cells):
    _, x, _, total = margins(*cells)
    assert conditional_entropy(x, x, x, total) == 0


@given(tables)
def test_information_is_symmetric_and_matches_scikit_learn(cells):
    both, x, y, total = margins(*cells)
    expected = mutual_info_score(None, None, contingency=[cells[:2], cells[2:]]) / math.log(2)
    assert mutual_information(both, x, y, total) == pytest.approx(expected, abs=1e-9)
    assert mutual_information(both, y, x, total) == pytest.approx(expected, abs=1e-9)
