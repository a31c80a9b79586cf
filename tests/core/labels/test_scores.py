import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from offermap.core.errors import OffermapError
from offermap.core.labels.scores import confusion

PAIRS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=40)


@given(PAIRS, st.sampled_from([0.5, 1, 2]))
def test_scores_match_scikit_learn(pairs, beta):
    truth, predicted = np.array([(0, 0), (1, 2), *pairs]).T
    result, options = confusion(tuple("abcd"), truth, predicted), {"beta": beta, "zero_division": 0}
    expected = precision_recall_fscore_support(truth, predicted, labels=np.unique(truth), **options)
    assert np.allclose(result.by_label(beta)[["precision", "recall", "f", "offers"]].T, expected)
    for average, labels in (("micro", None), ("macro", np.unique(truth))):
        expected = precision_recall_fscore_support(truth, predicted, labels=labels, average=average, **options)
        assert np.allclose(result.averages(beta).loc[average], expected[:3])
    assert result.kappa == pytest.approx(cohen_kappa_score(truth, predicted))


@pytest.mark.parametrize("beta", [0, -1, float("nan"), float("inf")])
def test_a_meaningless_beta_is_refused(beta):
    with pytest.raises(OffermapError, match="Beta must be"):
        confusion(("a", "b"), np.array([0, 1]), np.array([0, 1])).by_label(beta)
