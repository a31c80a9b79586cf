import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from offermap.core.labels import ridge


def test_the_solution_is_a_weighted_ridge_regression(monkeypatch):
    monkeypatch.setattr(ridge, "TOLERANCE", 1e-6)
    random = np.random.default_rng(0)
    table, codes = random.normal(0, 0.3, (60, 9)).astype(np.float32), random.choice(3, 60, p=[0.6, 0.3, 0.1])
    weights = np.bincount(codes)[codes] ** -ridge.BALANCE
    targets, padded = np.eye(3)[codes], np.c_[table, np.full(60, ridge.INTERCEPT**0.5)]
    means = np.average(targets, axis=0, weights=weights)
    oracle = Ridge(ridge.PENALTY, fit_intercept=False).fit(padded, targets - means, weights / weights.mean())
    scores = ridge.fit_ridge(sparse.csr_array(table), codes, 3).scores(table)
    assert np.allclose(scores, oracle.predict(padded) + means, atol=1e-3)


def test_a_fold_s_scores_ignore_its_own_labels():
    random = np.random.default_rng(0)
    table, codes, folds = random.normal(size=(40, 6)).astype(np.float32), random.choice(3, 40), np.arange(40) % 4
    before = ridge.cross_validate(table, codes, 3, folds, 4)[1]
    after = ridge.cross_validate(table, np.where(folds == 2, 0, codes), 3, folds, 4)[1]
    assert np.array_equal(before[folds == 2], after[folds == 2])
    assert not np.allclose(before[folds != 2], after[folds != 2])
