from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from offermap import analyse
from offermap.core.cache import Cache
from offermap.core.describe import neighbourhood as module
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.describe.neighbours import nearest_offers
from offermap.core.space.layout import densest, tsne_layout


@pytest.mark.parametrize("dissimilarity", ["cosine", "euclidean"])
def test_nearest_offers_match_brute_force_and_skip_reposts(english_analysis, dissimilarity):
    analysis = analyse(english_analysis.offers, previous=english_analysis, dissimilarity=dissimilarity)
    originals = analysis.corpus.originals
    repost = np.flatnonzero(originals != np.arange(len(originals)))[0]
    others = np.setdiff1d(originals, originals[repost])
    distances = cdist(analysis.points[[repost]], analysis.points[others], dissimilarity)[0]
    assert nearest_offers(analysis, repost).tolist() == others[distances.argsort()[:5]].tolist()


def test_offers_outside_the_sample_land_among_their_own_cluster(english_analysis, monkeypatch):
    monkeypatch.setattr(module, "SAMPLE", 300)
    positions, clusters = neighbourhood(replace(english_analysis, cache=Cache())), english_analysis.clusters
    sampled, others = np.split(english_analysis.corpus.fitted, [300])
    beside = sampled[KDTree(positions[sampled]).query(positions[others])[1]]
    assert np.mean(clusters[beside] == clusters[others]) > 0.85


def test_the_layout_ignores_the_order_of_the_rows(english_offers):
    table = english_offers.table.head(120).drop_duplicates(["title", "description"])
    forward, backward = (neighbourhood(analyse(replace(english_offers, table=rows))) for rows in (table, table[::-1]))
    assert forward == pytest.approx(backward[::-1], abs=1e-3)


def test_the_densest_place_is_on_the_larger_island():
    islands = np.random.default_rng(0).normal(size=(100, 2)) + np.repeat([[0, 0], [50, 50]], [40, 60], axis=0)
    assert densest(islands) == pytest.approx([50, 50], abs=2)


@pytest.mark.parametrize("count", [10, 12, 37])
def test_identical_points_share_one_place_though_their_mean_is_rounded(count):
    layout = tsne_layout(np.tile(np.float32([0.1, 0.7, 1.2]), (count, 1)))
    assert layout.shape == (count, 2) and np.allclose(layout, 0, atol=1e-5)
