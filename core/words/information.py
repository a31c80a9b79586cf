"""Entropy and mutual information, in bits, for words that are present in a segment or absent from it.

`both` segments hold the two words, `x` hold the first and `y` the second, out of `total`.
"""

import numpy as np
from scipy.special import entr

Count = np.ndarray | int


def entropy(x: Count, total: Count) -> np.ndarray:
    """H(X)."""
    p = x / np.maximum(total, 1)
    return (entr(p) + entr(1 - p)) / np.log(2)


def conditional_entropy(both: Count, x: Count, y: Count, total: int) -> np.ndarray:
    """H(X|Y): what is left to guess of X, once it is known whether Y is there."""
    return (y * entropy(both, y) + (total - y) * entropy(x - both, total - y)) / total


def mutual_information(both: Count, x: Count, y: Count, total: int) -> np.ndarray:
    """I(X;Y) = H(X) - H(X|Y). It is high for words that avoid each other too."""
    return np.maximum(entropy(x, total) - conditional_entropy(both, x, y, total), 0)


def attraction(both: Count, x: Count, y: Count, total: int) -> np.ndarray:
    """1 if the words meet more often than by chance, -1 if less often."""
    return np.sign(np.multiply(both, total, dtype=float) - np.multiply(x, y, dtype=float)).astype(int)
