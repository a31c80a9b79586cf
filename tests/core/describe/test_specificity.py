import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from offermap.core.describe.specificity import log_lower_tail, normal_deviates


def specificities(table):
    return normal_deviates(table, table.sum(axis=1, keepdims=True), table.sum(axis=0), table.sum())


def test_the_published_lower_tail():
    assert np.exp(log_lower_tail(*np.array([[14], [6903], [296], [61449]]))) == pytest.approx(6.6937e-5, rel=1e-4)


def test_a_shortage_has_a_negative_test_value():
    table = np.array([[14, 6903 - 14], [296 - 14, 61449 - 6903 - 282]])
    assert specificities(table)[0, 0] == pytest.approx(stats.norm.ppf(6.6937e-5), abs=1e-3)


@given(arrays(int, (3, 4), elements=st.integers(1, 300)))
def test_values_match_scipy(table):
    law = stats.hypergeom(table.sum(), table.sum(axis=0), table.sum(axis=1, keepdims=True))
    above, below = np.maximum(stats.norm.isf(law.sf(table - 1)), 0), np.minimum(stats.norm.ppf(law.cdf(table)), 0)
    assert specificities(table) == pytest.approx(above + below, abs=1e-5)


def test_values_stay_finite_and_ordered_where_the_probability_underflows():
    counts = np.array([100_000, 101_000, 150_000, 500_000, 999_999, 1_000_000])
    values = normal_deviates(counts, 10**8, 10**6, 10**9)
    assert stats.hypergeom.sf(counts[3] - 1, 10**9, 10**6, 10**8) == 0
    assert np.isfinite(values).all()
    assert (np.diff(values) > 0).all()
