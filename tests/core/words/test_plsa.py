import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from offermap.core.words.plsa import BACKGROUND, fit_plsa

tables = arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 6)).filter(
    lambda table: table.any(axis=1).all()
)


@given(tables, st.integers(1, 4))
def test_distributions_sum_to_one_and_the_likelihood_never_falls(table, topics):
    counts = sparse.csr_array(table.astype(np.float32))
    model = fit_plsa(counts, min(topics, *table.shape))
    for distributions in (model.words, model.background[None], model.coverage(counts)):
        assert (distributions >= 0).all()
        assert distributions.sum(axis=1) == pytest.approx(1)
    assert (np.diff(model.likelihood) >= -1e-10).all()


@pytest.mark.parametrize("seed", range(3))
def test_planted_topics_and_shares_are_recovered_from_under_common_words(seed):
    random = np.random.default_rng(seed)
    words = np.hstack([np.kron(np.eye(5), random.dirichlet([3] * 20)), np.zeros((5, 10))])
    common = np.append(np.zeros(100), np.full(10, 0.1))
    shares = random.dirichlet([0.3] * 5, 500)
    counts = sparse.csr_array(random.multinomial(150, 0.3 * common + 0.7 * shares @ words).astype(np.float32))

    model = fit_plsa(counts[:400], 5)
    planted, found = linear_sum_assignment(words @ model.words.T, maximize=True)
    coverage = model.coverage(counts[400:])
    assert model.converged
    for topic, match in zip(planted, found, strict=True):
        assert np.corrcoef(words[topic, :100], model.words[match, :100])[0, 1] > 0.97
        assert model.words[match, 100:].sum() < 0.3
        assert np.corrcoef(shares[400:, topic], coverage[:, match])[0, 1] > 0.93


def test_the_likelihood_is_that_of_the_mixture():
    table = np.array([[5.0, 1, 0], [1, 2, 4]])
    model = fit_plsa(sparse.csr_array(table), 1)
    mixture = BACKGROUND * table.sum(axis=0) / 13 + (1 - BACKGROUND) * model.words[0]
    assert model.likelihood[-1] == pytest.approx((table * np.log(mixture)).sum() / 13)
