from dataclasses import replace

import numpy as np
import pytest

from offermap.core.clusters.clusterers import fit_rule
from offermap.core.clusters.partition import Partition
from offermap.core.describe.stability import best_overlaps, stabilities


def test_overlap_is_the_best_jaccard_index():
    overlaps = best_overlaps(np.array([1, 1, 1, 4, 4, 4]), np.array([7, 7, 8, 8, 8, 8]))
    assert overlaps == pytest.approx({1: 2 / 3, 4: 3 / 4})


def test_true_groups_are_stable_and_slices_of_noise_are_not(english_analysis):
    def of(points):
        rule = fit_rule(points[english_analysis.corpus.fitted], 4, english_analysis.settings.clusterer, "cosine")
        partition = Partition(rule, dict(enumerate("abcd", 1)))
        return np.array(list(stabilities(replace(english_analysis, points=points, partition=partition)).values()))

    noise = np.random.default_rng(0).normal(size=(len(english_analysis.offers), 8))
    assert of(noise + 30 * np.eye(8)[np.arange(len(noise)) % 4]) == pytest.approx(1)
    assert of(noise).max() < 0.6
