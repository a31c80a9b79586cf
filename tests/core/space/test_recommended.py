import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.linear_model import LinearRegression
from sklearn.metrics import adjusted_rand_score, r2_score
from sklearn.preprocessing import normalize

from offermap.core.clusters.clusterers import distinct_points, fit_rule
from offermap.core.space.recommended import default_dimensions, fit_recommended
from offermap.core.text.counts import Counts

TERMS = 1500


def counts_of(title, body):
    return Counts(*(sparse.csr_array(part, dtype=np.float32) for part in (title, body)), np.zeros(len(body), int))


def words(random, topics, count, first=0):
    """`count` words for each offer, from its topic's own 30 terms."""
    drawn = first + 30 * topics[:, None] + np.minimum(random.geometric(0.12, (len(topics), count)), 30) - 1
    table = np.zeros((len(topics), TERMS), np.float32)
    np.add.at(table, (np.arange(len(topics))[:, None], drawn), 1)
    return table


def offers(families, employer_words=8):
    """Each offer mixes words of its family and of one of 12 employers; its title has the family's and a grade."""
    random = np.random.default_rng(0)
    employers, grades = random.integers(12, size=len(families)), np.zeros_like(families)
    body = words(random, families, 12) + words(random, employers, employer_words, first=600)
    return counts_of(words(random, families, 2) + words(random, grades, 1, first=1200), body)


def cluster(counts, clusters, fitted=slice(None), dissimilarity="cosine"):
    points = fit_recommended(counts[fitted], default_dimensions(clusters)).project(counts)
    return fit_rule(points[fitted], clusters, "merged", dissimilarity).place(points)


def test_titles_steer_the_clusters_to_jobs_when_employers_write_more_than_jobs_do():
    families = np.arange(900) % 6
    counts = offers(families, employer_words=24)
    untitled = Counts(sparse.csr_array(counts.title.shape, dtype=np.float32), counts.total, counts.unknown)
    assert adjusted_rand_score(families, cluster(counts, 6)) > 0.9
    assert adjusted_rand_score(families, cluster(untitled, 6)) < 0.6


@pytest.mark.parametrize("dissimilarity", ["cosine", "euclidean"])
def test_offers_outside_the_fit_join_their_family(dissimilarity):
    families = np.arange(600) % 5
    found = cluster(offers(families), 5, slice(300), dissimilarity)
    assert adjusted_rand_score(families, found) > 0.95


@pytest.mark.parametrize("missing", ["title", "body"])
def test_titles_alone_or_descriptions_alone_are_enough(missing):
    families = np.arange(400) % 4
    table = words(np.random.default_rng(0), families, 6)
    counts = counts_of(0 * table, table) if missing == "title" else counts_of(table, 0 * table)
    assert adjusted_rand_score(families, cluster(counts, 4)) > 0.95


@pytest.mark.parametrize("clusters", [12, 16])
def test_a_family_of_one_percent_gets_its_own_cluster(clusters):
    families = np.random.default_rng(1).permutation(np.repeat(np.arange(8), [2400, *[420] * 6, 50]))
    found = cluster(offers(families), clusters)
    small, its_cluster = families == 7, found == np.bincount(found[families == 7]).argmax()
    assert np.sum(small & its_cluster) / np.sum(small | its_cluster) > 0.9


def test_an_offer_is_placed_alike_whatever_comes_with_it():
    counts = offers(np.arange(200) % 4)
    space = fit_recommended(counts, 8)
    np.testing.assert_allclose(space.project(counts[17:18])[0], space.project(counts)[17], atol=1e-5)


def test_the_axes_are_the_principal_ones():
    counts = offers(np.arange(200) % 4)
    space = fit_recommended(counts, 8)
    points = space.project(counts)
    covariance = points.T @ points / len(points)
    np.testing.assert_allclose(covariance, np.diag(covariance.diagonal()), atol=1e-4)
    assert (np.diff(covariance.diagonal()) <= 0).all()
    np.testing.assert_allclose(space.head(3).project(counts), points[:, :3], atol=1e-5)


def test_an_axis_has_one_share_however_many_dimensions_are_kept():
    counts = offers(np.arange(200) % 4)
    first_shares = [fit_recommended(counts, dimensions).shares[0] for dimensions in (1, 8, 40, 100)]
    assert first_shares == pytest.approx([first_shares[0]] * 4, rel=0.05)


def test_the_shares_are_what_a_regression_on_the_axes_explains_of_the_table():
    table = words(np.random.default_rng(0), np.arange(200) % 4, 12)
    counts = counts_of(0 * table, table)
    space = fit_recommended(counts, 8)
    weighted, points = normalize(np.log1p(table) * space.term_weights), space.project(counts)
    predicted = LinearRegression().fit(points, weighted).predict(points)
    assert space.shares.sum() == pytest.approx(r2_score(weighted, predicted, multioutput="variance_weighted"), rel=1e-3)


def test_identical_offers_are_one_point():
    counts = counts_of(np.tile([1, 0, 1], (9, 1)), np.tile([2, 1, 3], (9, 1)))
    assert distinct_points(fit_recommended(counts, 8).project(counts), "cosine") == 1


@given(arrays(int, st.tuples(st.just(2), st.integers(2, 8), st.integers(1, 5)), elements=st.integers(0, 2)))
def test_any_tiny_table_fills_as_many_clusters_as_it_has_distinct_points(tables):
    tables[1, tables.sum(axis=(0, 2)) == 0, 0] = 1  # an offer with no term is never fitted
    counts = counts_of(*tables)
    points = fit_recommended(counts, 8).project(counts)
    assert np.isfinite(points).all()
    most = distinct_points(points, "cosine")
    assert most <= len(np.unique(np.hstack(tables), axis=0))
    assert len(set(fit_rule(points, most, "merged", "cosine").place(points))) == most
