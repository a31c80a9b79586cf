"""A linear classifier: one ridge regression for each label."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from ..batches import in_threads

PENALTY = 0.4  # for rows of length 1
BALANCE = 0.6  # 0 lets every offer weigh the same, and 1 every label
INTERCEPT = 0.3  # the square of a constant feature
TOLERANCE, MAX_STEPS = 0.03, 100

Table: TypeAlias = sparse.csr_array | np.ndarray


@dataclass(frozen=True, eq=False)
class Ridge:
    weights: np.ndarray  # (columns, labels)
    intercepts: np.ndarray

    def scores(self, table: Table) -> np.ndarray:
        return table @ self.weights + self.intercepts


def fit_ridge(table: Table, codes: np.ndarray, labels: int) -> Ridge:
    """Solved for one multiplier an offer by conjugate gradients, so the work is linear in the table's cells."""
    importance = np.bincount(codes)[codes] ** -BALANCE
    penalties = (PENALTY * importance.mean() / importance).astype(np.float32)[:, None]
    targets = np.eye(labels, dtype=np.float32)[codes]
    means = np.average(targets, axis=0, weights=importance).astype(np.float32)

    def product(flat: np.ndarray) -> np.ndarray:
        multipliers = flat.reshape(targets.shape)
        return (table @ (table.T @ multipliers) + INTERCEPT * multipliers.sum(axis=0) + penalties * multipliers).ravel()

    system = LinearOperator((targets.size, targets.size), product, dtype=np.float32)
    multipliers = cg(system, (targets - means).ravel(), rtol=TOLERANCE, maxiter=MAX_STEPS)[0].reshape(targets.shape)
    return Ridge(table.T @ multipliers, means + INTERCEPT * multipliers.sum(axis=0))


def cross_validate(
    table: Table, codes: np.ndarray, labels: int, folds: np.ndarray, count: int
) -> tuple[list[Ridge], np.ndarray]:
    """For the first `count` folds, a model that has seen none of it; and (rows, labels), what those models score."""
    models = in_threads(lambda fold: fit_ridge(table[folds != fold], codes[folds != fold], labels), range(count))
    scores = np.zeros((len(folds), labels), np.float32)
    for fold, model in enumerate(models):
        scores[folds == fold] = model.scores(table[folds == fold])
    return models, scores
