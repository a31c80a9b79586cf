import numpy as np
import pytest

from offermap.core.labels.classification import classify
from offermap.core.labels.comparison import compare_parts, compare_representations
from offermap.core.settings import METHODS


def test_every_representation_separates_distinct_trades_and_none_learns_noise(trades, offers_of):
    scores = compare_representations(classify(offers_of(trades)))
    assert scores.representation.tolist() == [*METHODS, "classifier"]
    assert scores.kappa.min() > 0.9
    noise = trades.assign(label=np.random.default_rng(0).permutation(trades.label))
    assert compare_representations(classify(offers_of(noise))).kappa.max() < 0.25


def test_only_the_part_that_holds_the_trade_predicts_it(trades, offers_of):
    found = classify(offers_of(trades.assign(title=np.random.default_rng(0).permutation(trades.title))))
    kappa = compare_parts(found).set_index("part").kappa
    assert kappa["title"] < 0.25 < 0.9 < kappa["description"]
    assert kappa["all parts"] == pytest.approx(found.confusion.kappa)
