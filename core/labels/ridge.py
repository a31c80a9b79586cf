"""A linear classifier: one ridge regression for each label.

scikit-learn's `RidgeClassifier` solves one label at a time with no preconditioner, and takes nine times as long on
10,000 offers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from ..batches import in_threads
from ..text.counts import document_frequency

PENALTY = 0.7  # for rows of length 1; a lower one predicts as well, but learns more of the wrong labels
BALANCE = 0.4  # 0 lets every offer weigh the same, and 1 every label
INTERCEPT = 0.3  # the square of a constant feature
DENSE_SHARE = 0.5  # a column that more of the rows fill is quicker to multiply as a dense one
MAX_DENSE_COLUMNS = 400  # the preconditioner inverts a matrix of this size
TOLERANCE, MAX_STEPS = 0.03, 100  # a closer solution predicts no better

Table: TypeAlias = sparse.csr_array | np.ndarray


@dataclass(frozen=True, eq=False)
class Ridge:
    """One fitted linear score for each label."""

    weights: np.ndarray  # (columns, labels)
    intercepts: np.ndarray

    def scores(self, table: Table) -> np.ndarray:
        """Of shape (rows, labels): near 1 for a row's label, and near 0 for the others."""
        return table @ self.weights + self.intercepts


def fit_ridge(table: Table, codes: np.ndarray, labels: int) -> Ridge:
    """Fit the rows of `table` to their label `codes`.

    It solves for one multiplier an offer by conjugate gradients, so the work is linear in the table's cells.
    """
    importance = np.bincount(codes)[codes] ** -BALANCE
    penalties = (PENALTY * importance.mean() / importance).astype(np.float32)[:, None]
    targets = np.eye(labels, dtype=np.float32)[codes]
    means = np.average(targets, axis=0, weights=importance).astype(np.float32)
    dense, rest = _split(sparse.csr_array(table))

    def product(multipliers: np.ndarray) -> np.ndarray:
        return dense @ (dense.T @ multipliers) + rest @ (rest.T @ multipliers) + penalties * multipliers

    # The dense columns hold the largest eigenvalues. Woodbury's identity inverts them, with the rest as a diagonal.
    diagonal = penalties + rest.power(2).sum(axis=1)[:, None]
    scaled = dense / diagonal
    core = np.linalg.inv(np.eye(dense.shape[1]) + dense.T @ scaled).astype(np.float32)

    def precondition(residuals: np.ndarray) -> np.ndarray:
        return residuals / diagonal - scaled @ (core @ (scaled.T @ residuals))

    def operator(apply: Callable[[np.ndarray], np.ndarray]) -> LinearOperator:
        size = (targets.size, targets.size)
        return LinearOperator(size, lambda flat: apply(flat.reshape(targets.shape)).ravel(), dtype=np.float32)

    wanted = (targets - means).ravel()
    solution, _ = cg(operator(product), wanted, rtol=TOLERANCE, maxiter=MAX_STEPS, M=operator(precondition))
    multipliers = solution.reshape(targets.shape)
    return Ridge(table.T @ multipliers, means + INTERCEPT * multipliers.sum(axis=0))


def cross_validate(
    table: Table, codes: np.ndarray, labels: int, folds: np.ndarray, count: int
) -> tuple[list[Ridge], np.ndarray]:
    """For each of the first `count` folds, a model that has seen none of it; and what those models score there."""
    models = in_threads(lambda fold: fit_ridge(table[folds != fold], codes[folds != fold], labels), range(count))
    scores = np.zeros((len(folds), labels), np.float32)
    for fold, model in enumerate(models):
        scores[folds == fold] = model.scores(table[folds == fold])
    return models, scores


def _split(table: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    """The columns that most rows fill, with one more for the intercept; then the other columns."""
    filled = document_frequency(table)
    is_dense = filled > DENSE_SHARE * table.shape[0]
    is_dense[np.flatnonzero(is_dense)[:-MAX_DENSE_COLUMNS]] = False
    constant = np.full((table.shape[0], 1), INTERCEPT**0.5, np.float32)
    return np.hstack([table[:, is_dense].toarray(), constant], dtype=np.float32), table[:, ~is_dense]
