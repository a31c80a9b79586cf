import numpy as np
import pandas as pd
import prince
import pytest
from scipy import sparse

from offermap.core.space.axes import clouds, opening_axes
from offermap.core.space.factors import fit_ca, fit_lsa
from offermap.core.text.counts import Counts

SMOKING = [[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]]
TABLE = np.random.default_rng(1).poisson(2, (14, 9))


def as_counts(table):
    body = sparse.csr_array(np.array(table, np.float32))
    return Counts(sparse.csr_array(body.shape, dtype=np.float32), body, np.zeros(len(table), int))


def by_axis(measure, axes):
    return np.column_stack([measure(axis) for axis in range(axes)])


def test_greenacres_row_contributions():
    counts = as_counts(SMOKING)
    rows, _ = clouds(fit_ca(counts.total, 2), counts)
    published = [(3, 214), (84, 551), (512, 3), (331, 152), (70, 81)]
    assert 1000 * by_axis(rows.contributions, 2) == pytest.approx(np.array(published), abs=0.51)


@pytest.mark.parametrize("side", ["row", "column"])
def test_ca_aids_match_prince(side):
    counts, frame = as_counts(TABLE), pd.DataFrame(TABLE)
    cloud = clouds(fit_ca(counts.total, 3), counts)[side == "column"]
    oracle = prince.CA(n_components=3, engine="scipy").fit(frame)
    coordinates, cosines = (getattr(oracle, f"{side}_{name}")(frame) for name in ("coordinates", "cosine_similarities"))
    assert np.abs(cloud.coordinates) == pytest.approx(np.abs(coordinates.to_numpy()), abs=1e-4)
    assert by_axis(cloud.squared_cosines, 3) == pytest.approx(cosines.to_numpy(), abs=1e-4)
    assert by_axis(cloud.contributions, 3) == pytest.approx(getattr(oracle, f"{side}_contributions_").values, abs=1e-4)


def test_lsa_aids_match_a_dense_svd():
    counts = as_counts(TABLE)
    offers, terms = clouds(fit_lsa(counts.total, 9, "frequency", "none"), counts)
    left, values, right = np.linalg.svd(TABLE, full_matrices=False)
    for cloud, vectors in ((offers, left), (terms, right.T)):
        assert np.abs(cloud.coordinates) == pytest.approx(np.abs(vectors * values), abs=1e-3)
        assert by_axis(cloud.contributions, 9) == pytest.approx(vectors**2, abs=1e-4)
        assert by_axis(cloud.squared_cosines, 9).sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_an_end_holds_its_own_side_strongest_first():
    counts = as_counts(SMOKING)
    rows, _ = clouds(fit_ca(counts.total, 2), counts)
    assert sorted(rows.end(0, sign, 5).tolist() for sign in (1, -1)) == [[2, 4, 0], [3, 1]]


def test_a_term_of_the_recommended_space_sits_at_the_mean_of_its_offers(english_analysis):
    corpus = english_analysis.corpus
    counts, term = corpus.counts[corpus.fitted], corpus.vocabulary.terms.index("warehouse")
    holders = corpus.fitted[counts.total[:, [term]].toarray()[:, 0] > 0]
    _, terms = clouds(english_analysis.space, counts)
    assert terms.coordinates[term] == pytest.approx(english_analysis.points[holders].mean(axis=0), abs=1e-4)


@pytest.mark.parametrize(("dimensions", "lsa", "ca"), [(1, (0, 0), (0, 0)), (2, (0, 1), (0, 1)), (5, (1, 2), (0, 1))])
def test_only_lsa_skips_its_first_axis(dimensions, lsa, ca):
    table = as_counts(TABLE).total
    assert opening_axes(fit_lsa(table, dimensions, "frequency", "none")) == lsa
    assert opening_axes(fit_ca(table, dimensions)) == ca
