"""The one-to-one allocations of clusters to labels that maximise kappa and F.

`table` counts labels (rows) against clusters (columns). `totals` are the labels' sizes, which exceed the
table's row sums when some offers have no cluster: those are misses.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

MAX_BRANCHES = 2000  # bounds the search for the best F to a fraction of a second
TOLERANCE = 1e-12


class Match(NamedTuple):
    """An allocation of clusters to labels, and its score."""

    score: float
    labels: np.ndarray  # the matched rows
    clusters: np.ndarray  # and the column of each
    exact: bool = True


def best_kappa(table: np.ndarray, totals: np.ndarray) -> Match:
    """Kappa is a ratio of two linear functions of the allocation, so Dinkelbach's iteration is exact."""
    size = max(table.shape)
    observed, expected = np.zeros((2, size, size))
    observed[: table.shape[0], : table.shape[1]] = table / totals.sum()
    expected[: table.shape[0], : table.shape[1]] = np.outer(totals, table.sum(axis=0)) / totals.sum() ** 2
    kappa, previous = 0.0, np.inf
    while abs(kappa - previous) > TOLERANCE:
        rows, columns = linear_sum_assignment(observed - (1 - kappa) * expected, maximize=True)
        chance = expected[rows, columns].sum()
        kappa, previous = (observed[rows, columns].sum() - chance) / max(1 - chance, TOLERANCE), kappa
    real = (rows < table.shape[0]) & (columns < table.shape[1])
    return Match(float(kappa), rows[real], columns[real])


def best_f(table: np.ndarray, totals: np.ndarray, branches: int = MAX_BRANCHES) -> Match:
    """The harmonic mean of macro precision P and macro recall R, by branch and bound.

    For any t, F <= 2 t^2 P + 2 (1 - t)^2 R, with equality at t = R / (P + R). That bound is linear in the
    allocation, so one assignment problem bounds a whole branch.
    """
    precision = table / np.maximum(table.sum(axis=0), 1) / table.shape[1]
    recall = table / np.maximum(totals, 1)[:, None] / table.shape[0]
    best = Match(-1.0, np.empty(0, int), np.empty(0, int))
    # A branch is the cells that may still score, the rows whose cell is settled, and a first t.
    stack = [(table > 0, np.zeros(len(table), bool), 0.5)]
    while stack and (branches := branches - 1) >= 0:
        allowed, settled, t = stack.pop()
        bound = np.inf
        for _ in range(2):
            gains = (2 * t**2 * precision + 2 * (1 - t) ** 2 * recall) * allowed
            cells = linear_sum_assignment(gains, maximize=True)
            bound = min(bound, gains[cells].sum())
            p, r = precision[cells].sum(), recall[cells].sum()
            t = r / max(p + r, TOLERANCE)
            best = max(best, Match(float(2 * p * t), *cells), key=lambda match: match.score)
        open_gains = gains[cells] * ~settled[cells[0]]
        if bound <= best.score + TOLERANCE or not open_gains.any():
            continue
        row, column = (axis[open_gains.argmax()] for axis in cells)
        without, within = allowed.copy(), allowed.copy()
        without[row, column] = within[row] = within[:, column] = False
        within[row, column] = True
        stack += [(without, settled, t), (within, settled | (np.arange(len(table)) == row), t)]
    return best._replace(exact=not stack)
