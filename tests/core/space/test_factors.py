import numpy as np
import pandas as pd
import prince
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from offermap.core.settings import GLOBAL_WEIGHTS, LOCAL_WEIGHTS
from offermap.core.space.factors import fit_ca, fit_lsa
from offermap.core.space.svd import truncated_svd
from offermap.core.space.weights import GLOBAL, weigh
from offermap.core.text.counts import Counts

DEERWESTER = """100100000 101000000 110000000 011010000 011200000 010010000 010010000 001100000 010000001
000001110 000000111 000000011"""
SMOKING = [[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]]


def counts_of(table):
    body = sparse.csr_array(np.array(table, np.float32))
    return Counts(sparse.csr_array(body.shape, dtype=np.float32), body, np.zeros(body.shape[0], int))


def assert_same_up_to_sign(found, expected, atol):
    assert_allclose(found * np.sign((found * expected).sum(axis=0)), expected, atol=atol)


def test_lsa_gives_deerwesters_singular_values():
    table = np.array([[int(digit) for digit in row] for row in DEERWESTER.split()]).T
    space = fit_lsa(counts_of(table).total, 20, "frequency", "none")
    assert space.singular_values.round(2).tolist() == [3.34, 2.54, 2.35, 1.64, 1.50, 1.31, 0.85, 0.56, 0.36]
    assert space.shares.sum() == pytest.approx(1)
    left, values, _ = np.linalg.svd(table, full_matrices=False)
    assert_same_up_to_sign(space.project(counts_of(table)), left * values, atol=1e-5)


def test_ca_gives_greenacres_inertias_and_coordinates():
    counts = counts_of(SMOKING)
    space = fit_ca(counts.total, 10)
    assert_allclose(space.singular_values**2, [0.0747591, 0.0100172, 0.0004136], atol=1e-7)
    published = np.array([(-66, -194), (259, -243), (-381, -11), (233, 58), (-201, 79)])
    assert_same_up_to_sign(1000 * space.project(counts)[:, :2], published, atol=0.5)


def test_shares_of_inertia_are_over_all_axes_not_those_kept():
    assert (100 * fit_ca(counts_of(SMOKING).total, 2).shares).round(2).tolist() == [87.76, 11.76]


@pytest.mark.parametrize("shape", [(12, 7), (9, 40), (60, 25), (450, 520)])
def test_ca_matches_prince(shape):
    random = np.random.default_rng(shape[0])
    table = 1 + random.poisson(random.gamma(1, 1, (shape[0], 5)) @ random.gamma(1, 1, (5, shape[1])))
    oracle = prince.CA(n_components=3, engine="scipy").fit(pd.DataFrame(table))
    space = fit_ca(counts_of(table).total, 3)
    assert_allclose(space.singular_values**2, oracle.eigenvalues_, rtol=1e-5)
    assert_allclose(100 * space.shares, oracle.percentage_of_variance_, rtol=1e-5)
    assert_same_up_to_sign(
        space.project(counts_of(table)), oracle.row_coordinates(pd.DataFrame(table)).to_numpy(), 1e-4
    )


@pytest.mark.parametrize("size", [10, 200])
def test_ca_keeps_the_axes_that_separate_blocks(size):
    random = np.random.default_rng(0)
    table = sparse.block_diag([1 + random.poisson(1, (size, size)) for _ in range(3)]).toarray()
    space = fit_ca(counts_of(table).total, 5)
    assert np.isclose(space.singular_values, 1).tolist() == [True, True, False, False, False]
    assert_allclose(table.sum(axis=1) @ space.project(counts_of(table)) / table.sum(), 0, atol=1e-5)


@pytest.mark.parametrize("side", [30, 500])
def test_svd_stops_at_the_rank(side):
    random = np.random.default_rng(0)
    table = random.poisson(1, (3, side))[random.integers(3, size=side + 5)]
    values, vectors = truncated_svd(sparse.csr_array(table), 10)
    assert_allclose(values, np.linalg.svd(table, compute_uv=False)[:3])
    assert_allclose(vectors.T @ vectors, np.eye(3), atol=1e-8)


@pytest.mark.parametrize("local", LOCAL_WEIGHTS)
@pytest.mark.parametrize("global_", GLOBAL_WEIGHTS)
def test_weights_follow_their_formulas(local, global_):
    f = np.array([[2.0, 0, 1], [1, 3, 1], [0, 0, 1], [4, 1, 1]])
    p = f / f.sum(axis=0)
    locals_ = {"frequency": f, "binary": f > 0, "logarithm": np.log(f + 1)}
    globals_ = {
        "none": 1,
        "normalisation": 1 / np.sqrt((f**2).sum(axis=0)),
        "idf": 1 + np.log(4 / np.array([3, 2, 4])),
        "entropy": 1 + (p * np.log(np.where(p > 0, p, 1))).sum(axis=0) / np.log(4),
    }
    table = sparse.csr_array(f)
    assert_allclose(
        weigh(table, local, GLOBAL[global_](table)).toarray(), locals_[local] * globals_[global_], atol=1e-12
    )
