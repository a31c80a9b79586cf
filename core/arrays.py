"""Operations on NumPy arrays that several stages need."""

import numpy as np


def best_columns(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `count` best scores, the best first, and those scores. It overwrites `scores`.

    For a small count, a few passes of argmax beat a partial sort.
    """
    rows = np.arange(len(scores))
    columns, best = np.empty((len(scores), count), int), np.empty((len(scores), count), scores.dtype)
    for rank in range(count):
        columns[:, rank] = scores.argmax(axis=1)
        best[:, rank] = scores[rows, columns[:, rank]]
        scores[rows, columns[:, rank]] = -np.inf
    return columns, best
